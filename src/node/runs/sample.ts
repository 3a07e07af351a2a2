import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import {
  type CompareResult,
  comparedRequests,
  type CompareOptions as PlainCompareOptions,
  runComparison,
} from "../../run/compare.js";
import type { SampleOptions as PlainSampleOptions } from "../../run/options.js";
import type { SampleResult } from "../../run/result.js";
import { runRequest, sampleRequest } from "../../run/sample.js";
import type { StoreOptions } from "./run-folder.js";

interface FolderOptions extends StoreOptions {
  /** A new folder for the draws, the checkpoints and the result. A comparison makes one in it for each sampler. */
  out?: string;
}

export type SampleOptions = PlainSampleOptions & FolderOptions;
export type CompareOptions = PlainCompareOptions & FolderOptions;

function requireUnset(options: object): void {
  const [stray] = Object.entries(options).find(([, value]) => value !== undefined) ?? [];
  if (stray) throw new InputError(`${stray} applies only to a run that is stored, with out`);
}

/** Samples a model, and returns estimates with error bars and a verdict on whether to believe them. */
export async function sample(
  model: Model,
  { out, checkpointEvery, inputs, ...options }: SampleOptions = {},
): Promise<SampleResult> {
  const request = sampleRequest(model, options);
  if (out !== undefined)
    return (await import("./begin.js")).beginRun(out, model, request, { checkpointEvery, inputs });
  requireUnset({ checkpointEvery, inputs, thin: options.onDraws ? undefined : options.thin });
  return runRequest(model, request);
}

/** Runs several samplers one after another, each with the whole budget and the same seed. */
export async function compare(
  model: Model,
  { out, checkpointEvery, inputs, ...options }: CompareOptions,
): Promise<CompareResult> {
  const requests = comparedRequests(model, options);
  if (out !== undefined)
    return (await import("./begin.js")).beginComparison(out, model, requests, { checkpointEvery, inputs });
  requireUnset({ checkpointEvery, inputs, thin: options.thin });
  return runComparison(model, requests);
}
