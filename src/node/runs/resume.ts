import { join } from "node:path";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import type { SamplerDefinition } from "../../core/sampler.js";
import { requireKnownKeys, withCommas } from "../../core/validate.js";
import type { CompareResult } from "../../run/compare.js";
import type { SampleOptions } from "../../run/options.js";
import type { SampleResult } from "../../run/result.js";
import { sampleRequest } from "../../run/sample.js";
import { SAMPLER_NAMES } from "../../samplers/registry.js";
import { readData } from "../files/data-file.js";
import { locateInput } from "../files/inputs.js";
import { withLock } from "../files/lock.js";
import { rebuildModel } from "../rebuild-model.js";
import { requireInterval } from "./checkpoint-file.js";
import { FILES, type Setup } from "./layout.js";
import { RunFolder, type StoreOptions } from "./run-folder.js";
import { openComparison, openRun, type StoredRun } from "./stored-run.js";

export interface ResumeOptions
  extends Pick<SampleOptions, "threads" | "signal" | "onProgress" | "onDraws">,
    Pick<StoreOptions, "checkpointEvery"> {
  /** The new total of measured sweeps of each chain. */
  sweeps?: number;
  /** Seconds to go on for, from now. */
  time?: number;
  /** The run's model, if it is a target that is neither in a file nor portable. */
  model?: Model;
  /** The run's sampler, if it is your own. */
  sampler?: SamplerDefinition;
  /** Told of a damaged checkpoint that was passed over. Default: `process.emitWarning`. */
  onWarning?(message: string): void;
}

const KEYS: (keyof ResumeOptions)[] = [
  "sweeps",
  "time",
  "threads",
  "signal",
  "onProgress",
  "onDraws",
  "checkpointEvery",
  "model",
  "sampler",
  "onWarning",
];

function setupOf({ folder }: StoredRun): Setup {
  return readData(join(folder, FILES.setup)) as Setup;
}

/** Rebuilds a run's model, which runs the code of a user's target. */
export async function modelOf(run: StoredRun, given?: Model): Promise<Model> {
  const { folder, manifest } = run;
  const [source] = manifest.inputs.map((input) => locateInput(input, folder));
  if (given) {
    if (
      String(given.observables) === String(manifest.observables) &&
      given.description === manifest.description
    )
      return given;
    throw new InputError(`${folder} holds a run of another model: ${manifest.description}`);
  }
  const { recipe } = setupOf(run);
  if (!recipe) throw new InputError(`the target of ${folder} is not in a file; pass it to resume() as model`);
  return rebuildModel(recipe.kind === "file" ? { ...recipe, path: source ?? recipe.path } : recipe);
}

function samplerOf({ folder, manifest }: StoredRun, given?: SamplerDefinition): string | SamplerDefinition {
  const name = manifest.options.sampler;
  if (given?.name === name) return given;
  if (!given && ["auto", ...SAMPLER_NAMES].includes(name)) return name;
  throw new InputError(
    `${folder} was run with the sampler ${name}; pass its definition to resume() as sampler`,
  );
}

async function goOn(stored: StoredRun, options: ResumeOptions): Promise<SampleResult> {
  const { folder, manifest } = stored;
  const {
    sweeps,
    time,
    checkpointEvery = manifest.checkpointEvery,
    onWarning = process.emitWarning,
    ...others
  } = options;
  const { model: givenModel, sampler: givenSampler, ...controls } = others;
  requireInterval(checkpointEvery);
  const model = await modelOf(stored, givenModel);
  const hasNewBudget = time !== undefined || (sweeps !== undefined && sweeps !== manifest.options.sweeps);
  const request = sampleRequest(model, {
    ...manifest.options,
    ...setupOf(stored).samplerOptions,
    ...controls,
    ...(hasNewBudget && { sweeps, time }),
    sampler: samplerOf(stored, givenSampler),
  });
  if (manifest.status === "finished" && !hasNewBudget) return stored.result() as SampleResult;

  const run = new RunFolder(folder, { ...manifest, checkpointEvery });
  const damage = run.restore();
  const { measuredSweeps = 0, elapsed = 0 } = run.saved ?? {};
  if (sweeps !== undefined && sweeps < measuredSweeps) {
    const measured = withCommas(Math.ceil(measuredSweeps));
    throw new InputError(`sweeps is the new total, and ${folder} has measured ${measured} already`);
  }
  if (damage) onWarning(`${damage}; going back to ${run.saved ? "the checkpoint before it" : "the start"}`);
  return run.run(model, time === undefined ? request : { ...request, time: elapsed + time });
}

/** Finishes an interrupted run, or extends one to a new budget. */
export async function resume(folder: string, options: ResumeOptions = {}): Promise<SampleResult> {
  requireKnownKeys(options, KEYS);
  // Once to refuse what is no run before a lock is left in it, and again to see the run as the lock finds it.
  openRun(folder);
  return withLock(folder, () => goOn(openRun(folder), options));
}

/** Resumes each run of a comparison in turn. */
export async function resumeComparison(folder: string, options: ResumeOptions = {}): Promise<CompareResult> {
  const runs: Record<string, SampleResult> = {};
  for (const [name, run] of Object.entries(openComparison(folder))) {
    runs[name] = await resume(run.folder, {
      ...options,
      sampler: options.sampler?.name === name ? options.sampler : undefined,
    });
    if (runs[name].cancelled) break;
  }
  const [{ exact, settings }] = Object.values(runs);
  return { exact, runs, seed: settings.seed };
}
