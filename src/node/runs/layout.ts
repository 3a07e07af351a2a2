import type { Recipe } from "../../core/model.js";
import type { SamplerOptions } from "../../core/sampler.js";
import type { SampleOptions } from "../../run/options.js";
import type { Input } from "../files/inputs.js";

/** The files of a run folder, beside run.json. docs/runs.md describes each. */
export const FILES = {
  setup: "setup.bin",
  draws: "draws.f64",
  configurations: "configurations.jsonl",
  checkpoint: "checkpoint.bin",
  result: "result.json",
  exactResult: "result.bin",
};

export const STORED_OPTIONS = [
  "beta",
  "seed",
  "sweeps",
  "time",
  "chains",
  "start",
  "exactCheck",
  "configurations",
  "thin",
  "reweight",
] as const;

export type StoredOptions = Pick<SampleOptions, (typeof STORED_OPTIONS)[number]> & { sampler: string };

/** How much of the files of draws counts. A kill may leave more, which resuming makes again. */
export interface Extent {
  chains: number;
  /** Of each chain, after thinning. */
  draws: number;
  /** Whether any log weight is not zero. */
  weighted: boolean;
  configurationBytes: number;
}

export const NO_DRAWS: Extent = { chains: 0, draws: 0, weighted: false, configurationBytes: 0 };

/** run.json. */
export interface RunManifest {
  /** `unfinished` covers a run that is going, was interrupted, or was killed. */
  status: "unfinished" | "finished" | "failed";
  /** What went wrong in a user's target. */
  error?: string;
  description: string;
  model: Recipe | string;
  options: StoredOptions;
  samplerOptions: SamplerOptions;
  checkpointEvery?: number;
  inputs: Input[];
  observables: readonly string[];
  stored: Extent;
}

/** setup.bin: what JSON cannot hold exactly, or in little space. */
export interface Setup {
  recipe?: Recipe;
  samplerOptions: SamplerOptions;
}

/** comparison.json. Each sampler's run is in the folder of its name. */
export interface ComparisonManifest {
  samplers: string[];
}
