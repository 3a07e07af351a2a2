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

/** Options that abort a run after a slice for which `isTime(progress, slices)` holds. */
export function stoppingWhen(isTime) {
  const controller = new AbortController();
  let slices = 0;
  return {
    signal: controller.signal,
    onProgress: (progress) => isTime(progress, ++slices) && controller.abort(),
  };
}

export function afterSlices(count) {
  return stoppingWhen((_, slices) => slices === count);
}

export function whenMeasuring({ stage }) {
  return stage === "measuring";
}
