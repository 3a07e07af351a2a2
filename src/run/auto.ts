import type { Model } from "../core/model.js";
import { isTarget } from "../core/path.js";
import type { SamplerDefinition } from "../core/sampler.js";
import { MOST_FITTED_DIMENSIONS } from "../samplers/fitted/index.js";
import { samplerNamed } from "../samplers/registry.js";
import { ContinuousTarget } from "../targets/continuous.js";
import { isAffordable } from "./affordable.js";
import { isRugged } from "./annealing.js";
import { mayHidePhases } from "./checks/hidden-phases.js";
import type { Request } from "./options.js";
import type { SampleResult } from "./result.js";
import { DEFAULT_SECONDS } from "./schedule.js";

const PILOT_SWEEPS = 512;
/** Pilots whose chains disagree are run again, this many times as long, while their share of the budget lasts. */
const PILOT_GROWTH = 4;
const PILOT_SHARE = 0.1;
/** A short run may give its pilots a larger share, since their first moments go to compiling. */
const SHORT_PILOT_SECONDS = 0.4;
const SHORT_PILOT_SHARE = 0.3;
/** A pilot is short, so it need only show that the chains are about to agree. */
const PILOT_RHAT = 1.1;
const LEAST_PILOT_SWEEPS = 32;
/** A cluster move costs about this many times as much per site as a kernel's local one. */
const CLUSTER_COST = 10;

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
  if (isRugged(model))
    return ["parallel-tempering", "a search problem may have more modes than a pilot can see"];
  return undefined;
}

function chainsAgree({ estimates, sweeps }: SampleResult): boolean {
  return sweeps >= LEAST_PILOT_SWEEPS && Object.values(estimates).every(({ rhat }) => !(rhat > PILOT_RHAT));
}

function worstEss({ estimates }: SampleResult): number {
  return Math.min(...Object.values(estimates).map(({ ess }) => ess || Infinity));
}

/** Effective draws for each measured sweep of local moves, or for as much work. */
function efficiency(pilot: SampleResult): number {
  const { sampler, chains } = pilot.settings;
  return worstEss(pilot) / (chains * pilot.sweeps * (sampler === "metropolis" ? 1 : CLUSTER_COST));
}

type RunPilot = (pilot: Request & { sampler: SamplerDefinition }) => Promise<SampleResult>;

/** Runs pilots of growing length until the chains of one agree, or their share of the budget is spent. */
async function runPilots(
  model: Model,
  request: Request,
  run: RunPilot,
  clock: () => number,
): Promise<SampleResult[]> {
  const { beta, seed, threads, signal, sweeps: budget } = request;
  const whole = budget === undefined ? (request.time ?? DEFAULT_SECONDS) : Infinity;
  const seconds = Math.max(PILOT_SHARE * whole, Math.min(SHORT_PILOT_SECONDS, SHORT_PILOT_SHARE * whole));
  const pilots: SampleResult[] = [];
  const pilot = async (name: string, sweeps: number, shareOfRest: number): Promise<SampleResult> => {
    // A pilot's time is counted from the start of the whole run.
    const time = budget === undefined ? clock() + shareOfRest * Math.max(seconds - clock(), 0) : undefined;
    const sampler = samplerNamed(name);
    pilots.push(await run({ beta, seed, threads, signal, sweeps, time, sampler, samplerOptions: {} }));
    return pilots[pilots.length - 1];
  };
  for (let sweeps = Math.min(budget ?? Infinity, PILOT_SWEEPS); ; sweeps *= PILOT_GROWTH) {
    const local = await pilot("metropolis", sweeps, model.clusterStep ? 0.5 : 1);
    const isUnbeatable = chainsAgree(local) && efficiency(local) > 1 / CLUSTER_COST;
    if (model.clusterStep && !isUnbeatable)
      await pilot(
        "swendsen-wang",
        Math.max(sweeps / PILOT_GROWTH, Math.min(sweeps, LEAST_PILOT_SWEEPS)) | 0,
        1,
      );
    const isSpent = clock() >= seconds / 2 || PILOT_GROWTH * sweeps > PILOT_SHARE * (budget ?? Infinity);
    if (pilots.some(chainsAgree) || isSpent || signal?.aborted) return pilots;
  }
}

/** Picks a sampler from what the model offers, and from pilot runs if that does not settle it. */
export async function chooseSampler(
  model: Model,
  request: Request,
  run: RunPilot,
  clock: () => number,
): Promise<Choice> {
  const evident = evidentChoice(model, request);
  const pilots = evident ? [] : await runPilots(model, request, run, clock);
  const [name, reason] = evident ?? choiceAfter(pilots, model);
  return { definition: samplerNamed(name), reason, pilots };
}

function choiceAfter(pilots: SampleResult[], model: Model): [string, string] {
  if (pilots[0].sweeps < LEAST_PILOT_SWEEPS)
    return ["metropolis", "the budget leaves too few sweeps for anything to be tuned"];
  const [best] = pilots.filter(chainsAgree).sort((first, second) => efficiency(second) - efficiency(first));
  if (best) return [best.settings.sampler, "in a pilot run, its chains from every phase agreed soonest"];
  // Tempering cannot cross a first-order transition, and flat weights do nothing for a glass.
  const hasPlainPhases = model.bands && (model.clusterStep || model.move.groupSizes) && !model.describeBest;
  const reason = "in a pilot run, chains from different phases stayed apart";
  if (!hasPlainPhases) return ["parallel-tempering", reason];
  // On a lattice, phases of one energy meet in the disordered one, which flat weights reach.
  return [model.move.groupSizes && mayHidePhases(model) ? "umbrella" : "multicanonical", reason];
}
