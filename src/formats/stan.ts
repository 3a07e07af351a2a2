import { InputError } from "../core/input-error.js";
import { shown } from "./shown.js";

/** How many of its first rows are warm-up, by the settings that CmdStan or RStan lists in a file's first lines. */
export function stanWarmupRows(lines: string[]): number {
  const settings = new Map<string, string>();
  for (const line of lines) {
    const [, key, value] = /^[\s"]*#\s*(\w+)\s*=\s*(\w+)/.exec(line.toLowerCase()) ?? [];
    if (key && !settings.has(key)) settings.set(key, value);
  }
  const method = settings.get("method") ?? "sample";
  if (!method.startsWith("sampl"))
    throw new InputError(`Stan's ${shown(method)} method does not produce a Markov chain`);
  const isSaved = ["1", "true"].includes(settings.get("save_warmup") ?? "");
  if (!isSaved || settings.get("algorithm") === "fixed_param") return 0;
  const rows =
    Number(settings.get("num_warmup") ?? settings.get("warmup")) / Number(settings.get("thin") ?? 1);
  if (!Number.isFinite(rows)) throw new InputError("save_warmup is set, but no comment gives num_warmup");
  return Math.ceil(rows);
}
