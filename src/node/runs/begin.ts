import { join } from "node:path";
import type { Model } from "../../core/model.js";
import { type CompareResult, runComparison } from "../../run/compare.js";
import type { Request } from "../../run/options.js";
import type { SampleResult } from "../../run/result.js";
import { withLock } from "../files/lock.js";
import { requireEmptyFolder, writeManifest } from "../files/manifest.js";
import { type ComparisonManifest, FILES } from "./layout.js";
import { newManifest, RunFolder, type StoreOptions, writeSetup } from "./run-folder.js";

/** The folder is checked again under the lock, in case another process got there between. */
function inNewFolder<Result>(folder: string, task: () => Promise<Result>): Promise<Result> {
  requireEmptyFolder(folder, [FILES.setup]);
  return withLock(folder, () => {
    requireEmptyFolder(folder, [FILES.setup]);
    return task();
  });
}

export function beginRun(
  folder: string,
  model: Model,
  request: Request,
  options: StoreOptions,
): Promise<SampleResult> {
  return inNewFolder(folder, async () => {
    const run = new RunFolder(folder, newManifest(folder, model, request, options));
    writeSetup(folder, model, request);
    try {
      return await run.run(model, request);
    } catch (error) {
      run.discardIfBarren();
      throw error;
    }
  });
}

/** Every sampler's folder is laid out first, so that resuming can run those that had not begun. */
export function beginComparison(
  folder: string,
  model: Model,
  requests: Request[],
  options: StoreOptions,
): Promise<CompareResult> {
  return inNewFolder(folder, () => {
    const samplers = requests.map(({ sampler }) => sampler?.name ?? "auto");
    const paths = samplers.map((name) => join(folder, name));
    const manifests = requests.map((request, index) => newManifest(paths[index], model, request, options));
    for (const [index, path] of paths.entries()) {
      requireEmptyFolder(path);
      writeSetup(path, model, requests[index]);
      writeManifest(path, "run", manifests[index]);
    }
    writeManifest(folder, "comparison", { samplers } satisfies ComparisonManifest);
    return runComparison(model, requests, (_, request, law) => {
      const index = requests.indexOf(request);
      return withLock(paths[index], () =>
        new RunFolder(paths[index], manifests[index]).run(model, request, law),
      );
    });
  });
}
