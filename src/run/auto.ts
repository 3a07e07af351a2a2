import type { Model } from "../core/model.js";
import { isTarget } from "../core/path.js";
import type { SamplerDefinition } from "../core/sampler.js";
import { MOST_FITTED_DIMENSIONS } from "../samplers/fitted/index.js";
import { samplerNamed } from "../samplers/registry.js";
import { ContinuousTarget } from "../targets/continuous.js";
import { isAffordable } from "./affordable.js";
import type { Request } from "./options.js";
import type { SampleResult } from "./result.js";
import { DEFAULT_SECONDS } from "./schedule.js";

const PILOT_SWEEPS = 512;
const PILOT_SHARE = 0.1;
/** A pilot is short, so it need only show that the chains are about to agree. */
const PILOT_RHAT = 1.1;
const LEAST_PILOT_SWEEPS = 32;

export interface Choice {
  definition: SamplerDefinition;
  reason: string;
  pilots: SampleResult[];
}

/** A sampler's name and the reason for it, where the model alone settles the matter. */
function evidentChoice(model: Model, request: Request): [string, string] | undefined {
  if (isAffordable(model.direct, model, request)) {
    return ["direct", "the model's classes can be listed, so independent draws are possible"];
  }
  if (model instanceof ContinuousTarget && model.dimension <= MOST_FITTED_DIMENSIONS) {
    return ["fitted-mixture", "in few dimensions, proposals fitted to the modes beat tempering"];
  }
  if (isTarget(model)) return ["parallel-tempering", "nothing is known of the target's modes"];
  if (model.describeBest)
    return ["parallel-tempering", "a search problem may have more modes than a pilot can see"];
  return undefined;
}

function chainsAgree({ estimates, sweeps }: SampleResult): boolean {
  return sweeps >= LEAST_PILOT_SWEEPS && Object.values(estimates).every(({ rhat }) => !(rhat > PILOT_RHAT));
}

/** The worst ESS, per update. Cluster moves cost several times more per site than a kernel's local ones. */
function efficiency({ estimates, updates, settings }: SampleResult): number {
  const cost = settings.sampler === "metropolis" ? 1 : 10;
  return Math.min(...Object.values(estimates).map(({ ess }) => ess || Infinity)) / (cost * updates);
}

/** Picks a sampler from what the model offers, and from pilot runs if that does not settle it. */
export async function chooseSampler(
  model: Model,
  request: Request,
  run: (pilot: Request & { sampler: SamplerDefinition }) => Promise<SampleResult>,
): Promise<Choice> {
  const pilots: SampleResult[] = [];
  const choose = (name: string, reason: string): Choice => ({
    definition: samplerNamed(name),
    reason,
    pilots,
  });
  const evident = evidentChoice(model, request);
  if (evident) return choose(...evident);

  const { beta, seed, threads, signal, sweeps } = request;
  const names = model.clusterStep ? ["metropolis", "swendsen-wang"] : ["metropolis"];
  const pilotSeconds = (PILOT_SHARE * (request.time ?? DEFAULT_SECONDS)) / names.length;
  for (const name of names) {
    // Every pilot is timed from the start of the whole run.
    const budget =
      sweeps === undefined
        ? { time: pilotSeconds * (pilots.length + 1) }
        : { sweeps: Math.min(sweeps, PILOT_SWEEPS) };
    pilots.push(
      await run({ beta, seed, threads, signal, ...budget, sampler: samplerNamed(name), samplerOptions: {} }),
    );
  }

  if (pilots[0].sweeps < LEAST_PILOT_SWEEPS)
    return choose("metropolis", "the budget leaves too few sweeps for anything to be tuned");
  const [best] = pilots.filter(chainsAgree).sort((first, second) => efficiency(second) - efficiency(first));
  if (best)
    return choose(best.settings.sampler, "in a pilot run, its chains from every phase agreed soonest");
  const apart = "in a pilot run, chains from different phases stayed apart";
  // Tempering cannot cross a first-order transition, and flat weights do nothing for a glass.
  const hasPlainPhases = model.bands && (model.clusterStep || model.move.groupSizes);
  return choose(hasPlainPhases ? "multicanonical" : "parallel-tempering", apart);
}
