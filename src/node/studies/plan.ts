import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parse, TomlError } from "smol-toml";
import { InputError } from "../../core/input-error.js";
import { requireChoice } from "../../core/validate.js";
import { typedDuration } from "../../formats/typed-values.js";
import { readManifest } from "../files/manifest.js";
import { readText } from "../read-text.js";
import { requireInterval } from "../runs/checkpoint-file.js";
import { gridOf } from "./grid.js";
import { PointNamer } from "./identity.js";
import { checkedTable, type KeyType, knownEntries, POINT_KEYS, parsedAs } from "./keys.js";
import { slurmSettings } from "./slurm-settings.js";
import type { StudyCommand, StudyManifest } from "./stored-study.js";

const STUDY_KEYS: Record<string, KeyType> = {
  command: "text",
  label: "text",
  out: "text",
  draws: "flag",
  checkpointEvery: "duration",
  slurm: "table",
};

/** The path of a TOML file, what such a file would hold, or the folder of a study that has begun. */
export type StudySource = string | Record<string, unknown>;

export interface Plan {
  folder: string;
  manifest: StudyManifest;
}

interface Settings {
  label?: string;
  out?: string;
  draws?: boolean;
  checkpointEvery?: string | number;
  slurm?: object;
}

function planFrom(study: Record<string, unknown>, base: string, out?: string, usualOut?: string): Plan {
  const command = requireChoice(
    "command",
    study.command ?? "sample",
    Object.keys(POINT_KEYS) as StudyCommand[],
  );
  const entries = knownEntries(study, { ...STUDY_KEYS, ...POINT_KEYS[command] });
  const own = Object.fromEntries(entries.filter(([key]) => key in STUDY_KEYS));
  const { label, draws = false, slurm = {}, ...settings } = checkedTable<Settings>(own, STUDY_KEYS, "key");
  const has = (key: string): boolean => entries.some(([given]) => given === key);
  if (!has("model")) throw new InputError("model is required");
  if (command === "sample" && has("sweeps") === has("time"))
    throw new InputError("give either sweeps or time");
  if (draws && command !== "sample") throw new InputError(`${command} makes no draws`);
  const stray = ["thin", "configurations"].find(has);
  if (stray && !draws) throw new InputError(`${stray} applies only with draws = true`);
  const checkpointEvery =
    settings.checkpointEvery === undefined
      ? undefined
      : parsedAs("checkpointEvery", settings.checkpointEvery, typedDuration);
  requireInterval(checkpointEvery);
  const folder = out ?? (settings.out === undefined ? usualOut : resolve(base, settings.out));
  if (folder === undefined) throw new InputError("out is required");

  const { axes, grid } = gridOf(
    command,
    entries.filter(([key]) => !(key in STUDY_KEYS)),
  );
  const namer = new PointNamer(folder, { command, base, draws });
  const points = grid.map((parameters) => ({ id: namer.idOf(parameters), parameters }));
  const { inputs } = namer;
  return {
    folder,
    manifest: {
      command,
      label,
      base,
      draws,
      checkpointEvery,
      slurm: slurmSettings(slurm),
      axes,
      inputs,
      points,
    },
  };
}

/** Checks a study and lists its points. Nothing is written. */
export function planStudy(source: StudySource, out?: string): Plan {
  if (typeof source !== "string") return planFrom(source, resolve(), out);
  if (statSync(source, { throwIfNoEntry: false })?.isDirectory()) {
    if (out !== undefined) throw new InputError("out goes with a study's file, not with its folder");
    return { folder: source, manifest: readManifest<StudyManifest>(source, "study") };
  }
  const text = readText(source).replace(/^\uFEFF/, "");
  try {
    return planFrom(parse(text), resolve(dirname(source)), out, `${source.replace(/\.toml$/i, "")}-results`);
  } catch (error) {
    if (error instanceof TomlError)
      throw new InputError(`${source}, line ${error.line}: ${error.message.split("\n")[0]}`);
    throw error instanceof InputError ? new InputError(`${source}: ${error.message}`) : error;
  }
}
