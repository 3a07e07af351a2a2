import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openRun } from "equienergy";

/** All of a finished run that must not depend on how it was interrupted. */
export function outcomeOf(folder) {
  const run = openRun(folder);
  const { seconds, ...result } = run.result();
  const files = ["draws.f64", "configurations.jsonl"].map((name) => join(folder, name)).filter(existsSync);
  return { result, manifest: run.manifest, files: files.map((path) => readFileSync(path, "base64")) };
}
