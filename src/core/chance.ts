import type { Urn } from "./urn.js";

/**
 * Every random decision that a step may take. The simulator answers with random numbers; exact analysis
 * answers in every possible way, and so reads a transition matrix off the very code that is simulated.
 */
export interface Chance {
  /** A whole number from 0 to `limit − 1`, uniformly. */
  below(limit: number): number;
  /** An index, in proportion to whole-number counts that sum to `total`. */
  byCount(counts: ArrayLike<number>, total: number): number;
  /** An index, in proportion to the urn's weights. */
  fromUrn(urn: Urn): number;
  /** True with probability `acceptance(logRatio)`. */
  accept(logRatio: number): boolean;
}

/** Moves a state in place. Typed as a method, so that a model of any state passes for `Model<unknown>`. */
export type Step<State> = { step(state: State, chance: Chance): void }["step"];

/** The Metropolis rule, for simulated steps, kernels' tables and exact matrices alike. */
export function acceptance(logRatio: number): number {
  return logRatio >= 0 ? 1 : Math.exp(logRatio);
}

export function shuffle(items: { length: number; [index: number]: number }, chance: Chance): void {
  for (let last = items.length - 1; last > 0; last--) {
    const other = chance.below(last + 1);
    const item = items[other];
    items[other] = items[last];
    items[last] = item;
  }
}
