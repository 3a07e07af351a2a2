import type { Model } from "./model.js";
import { type Walkers, type WalkersRequest, walkersFor } from "./walkers.js";
import type { Weight } from "./weight.js";

export interface AdaptiveWalkers<State> extends Walkers<State> {
  /** Lends one proposal for each weight. They are tuned in place at this rate, and frozen at rate 0. */
  useProposals?(proposals: Float64Array[], rate: number): void;
}

/**
 * The laws reference(x) × weight(energy(x)) along which tempering moves. At the Boltzmann weight of the run's
 * beta, this is the target.
 */
export interface Path<State> {
  /** ln of the reference's total mass, which turns ratios of normalising constants into log Z. */
  readonly logReferenceMass?: number;
  /** Whether the law at each beta on the path is the model's own law at that beta. */
  readonly isThermal: boolean;
  /** Present if local moves have a proposal to tune. */
  initialProposal?(): Float64Array;
  /** Their `energy` is the path's. */
  walkers(weights: readonly Weight[], capacity: number): AdaptiveWalkers<State>;
}

/** A user's own target. It has no sites, and no phases that we know of. */
export interface Target<State = unknown> extends Model<State> {
  path(beta: number): Path<State>;
}

export function isTarget<State>(model: Model<State>): model is Target<State> {
  return "path" in model;
}

export function pathOf<State>(model: Model<State>, beta: number, rule: WalkersRequest["rule"]): Path<State> {
  if (isTarget(model)) return model.path(beta);
  return {
    logReferenceMass: model.logStateCount,
    isThermal: true,
    walkers: (weights, capacity) => walkersFor(model, { rule, weights, capacity }),
  };
}
