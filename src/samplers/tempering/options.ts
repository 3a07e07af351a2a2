import { isClusterRule, requireClusterStep } from "../../core/cluster-step.js";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import { isTarget, type Path, pathOf } from "../../core/path.js";
import type { SamplerDefinition, SamplerOptions } from "../../core/sampler.js";
import { requireChoice } from "../../core/validate.js";

type Declared = NonNullable<SamplerDefinition["options"]>;

export const LADDER_OPTIONS: Declared = {
  rungs: { type: "number", description: "how many temperatures (default: tuned)" },
  betas: { type: "numbers", description: "the ladder, ascending to beta (default: tuned, from 0)" },
  move: { type: "text", description: "metropolis (default), glauber, swendsen-wang or wolff" },
};

export const RING_OPTIONS: Declared = {
  rings: { type: "numbers", description: "energies at which rings meet, ascending (default: tuned)" },
};

export function pathFor<State>(model: Model<State>, beta: number, options: SamplerOptions): Path<State> {
  const rule = requireChoice("move", options.move ?? "metropolis", [
    "metropolis",
    "glauber",
    "swendsen-wang",
    "wolff",
  ]);
  if (isTarget(model) && rule !== "metropolis")
    throw new InputError(`a user's target cannot move by ${rule}`);
  if (isClusterRule(rule)) requireClusterStep(model, rule, beta);
  return pathOf(model, beta, rule);
}
