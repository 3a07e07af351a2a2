import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import type { SamplerDefinition } from "../core/sampler.js";
import { type ExactResult, exactResultOf } from "../exact/exact.js";
import { direct } from "../samplers/direct.js";
import { SAMPLERS } from "../samplers/registry.js";
import { isAffordable } from "./affordable.js";
import {
  definitionOf,
  type Request,
  randomSeed,
  requestOf,
  requireOptionsApply,
  type SampleOptions,
} from "./options.js";
import type { SampleResult } from "./result.js";
import { plannedStarts } from "./run-state.js";
import { runRequest } from "./sample.js";

export interface CompareOptions extends Omit<SampleOptions, "sampler" | "onDraws"> {
  /** Default: every sampler that suits the model. */
  samplers?: (string | SamplerDefinition)[];
}

export interface CompareResult {
  exact?: ExactResult;
  runs: Record<string, SampleResult>;
  seed: number;
}

/** Throws what the run would throw, before any budget is spent. */
function rehearse(model: Model, request: Request): void {
  const sampler = request.sampler?.create(model, request.beta, request.samplerOptions);
  if (sampler) plannedStarts(model, sampler, request);
}

/** A default sampler that cannot take the model is left out, unless it is the user's options that it refuses. */
function suits(model: Model, request: Request): boolean {
  if (request.sampler === direct) return isAffordable(model.direct, model, request);
  try {
    rehearse(model, request);
    return true;
  } catch (error) {
    if (error instanceof InputError && Object.keys(request.samplerOptions).length === 0) return false;
    throw error;
  }
}

/** One checked request for each sampler, all with the same seed. */
export function comparedRequests(model: Model, { samplers, ...options }: CompareOptions): Request[] {
  const candidates = [...new Set(samplers ?? SAMPLERS)];
  if (candidates.length === 0) throw new InputError("samplers must name at least one sampler");
  requireOptionsApply(options, candidates.map(definitionOf));
  const seed = options.seed ?? randomSeed();
  const requests = candidates.map((sampler) => requestOf(model, { ...options, sampler, seed }));
  if (!samplers) return requests.filter((request) => suits(model, request));
  for (const request of requests) rehearse(model, request);
  return requests;
}

export async function runComparison(
  model: Model,
  requests: Request[],
  run = runRequest,
): Promise<CompareResult> {
  const [{ beta, seed, exactCheck }] = requests;
  const law = isAffordable(model.exact, model, requests[0]) ? model.exact.compute(beta) : undefined;
  const runs: [string, SampleResult][] = [];
  for (const request of requests) {
    const result = await run(model, request, () => (exactCheck === false ? undefined : law));
    runs.push([result.settings.sampler, result]);
    if (result.cancelled) break;
  }
  return { exact: law && exactResultOf(model, beta, law), runs: Object.fromEntries(runs), seed };
}

/** Runs several samplers one after another, each with the whole budget and the same seed. */
export async function compare(model: Model, options: CompareOptions): Promise<CompareResult> {
  return runComparison(model, comparedRequests(model, options));
}
