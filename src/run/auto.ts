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
import { bestPilot, isLongEnough, type RunPilot, runPilots } from "./pilots.js";
import type { SampleResult } from "./result.js";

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
  if (!isLongEnough(pilots[0]))
    return ["metropolis", "the budget leaves too few sweeps for anything to be tuned"];
  const best = bestPilot(pilots);
  if (best) return [best.settings.sampler, "in a pilot run, its chains from every phase agreed soonest"];
  // Tempering cannot cross a first-order transition, and flat weights do nothing for a glass.
  const hasPlainPhases = model.bands && (model.clusterStep || model.move.groupSizes) && !model.describeBest;
  const reason = "in a pilot run, chains from different phases stayed apart";
  if (!hasPlainPhases) return ["parallel-tempering", reason];
  // On a lattice, phases of one energy meet in the disordered one, which flat weights reach.
  return [model.move.groupSizes && mayHidePhases(model) ? "umbrella" : "multicanonical", reason];
}
