import type { Model } from "../core/model.js";
import type { SamplerDefinition } from "../core/sampler.js";
import { direct } from "../samplers/direct.js";
import { metropolis } from "../samplers/local.js";
import { multicanonical } from "../samplers/multicanonical/index.js";
import { isAffordable } from "./affordable.js";
import type { Request } from "./options.js";
import type { SampleResult } from "./result.js";
import { DEFAULT_SECONDS } from "./schedule.js";

const PILOT_SWEEPS = 512;
const PILOT_SHARE = 0.1;
/** A pilot is short, so it need only show that the chains are about to agree. */
const PILOT_RHAT = 1.1;

export interface Choice {
  definition: SamplerDefinition;
  reason: string;
  pilot?: SampleResult;
}

/** Picks a sampler from what the model offers, and from a pilot run if that does not settle it. */
export async function chooseSampler(
  model: Model,
  request: Request,
  run: (pilot: Request & { sampler: SamplerDefinition }) => Promise<SampleResult>,
): Promise<Choice> {
  if (isAffordable(model.direct, model, request)) {
    return {
      definition: direct,
      reason: "the model's classes can be listed, so independent draws are possible",
    };
  }
  const { beta, seed, threads, signal, sweeps } = request;
  const time = PILOT_SHARE * (request.time ?? DEFAULT_SECONDS);
  const budget = sweeps === undefined ? { time } : { sweeps: Math.min(sweeps, PILOT_SWEEPS) };
  const pilot = await run({
    beta,
    seed,
    threads,
    signal,
    ...budget,
    sampler: metropolis,
    samplerOptions: {},
  });

  const agrees = Object.values(pilot.estimates).every(({ rhat }) => !(rhat > PILOT_RHAT));
  return agrees || !model.bands
    ? { definition: metropolis, reason: "in a pilot run, local moves from every phase came to agree", pilot }
    : {
        definition: multicanonical,
        reason: "in a pilot run, local moves from different phases stayed apart",
        pilot,
      };
}
