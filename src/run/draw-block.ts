import type { Model } from "../core/model.js";
import type { Random } from "../core/random.js";
import type { KeptDraws } from "./recorder.js";

/** Consecutive draws of every chain. Nothing in it is reused or changed later. */
export interface DrawBlock {
  /** The number of draws that each chain has streamed before these. */
  first: number;
  length: number;
  chains: {
    values: Record<string, Float64Array>;
    /** Weigh a draw by exp(logWeight). All zero, unless the sampler reweights. */
    logWeights: Float64Array;
    configurations?: ArrayLike<number>[];
  }[];
}

export function drawBlock(model: Model, kept: KeptDraws[], first: number, randoms: Random[]): DrawBlock {
  const { length } = kept[0].logWeights;
  const chains = kept.map(({ values, logWeights, states }, chain) => ({
    values: Object.fromEntries(
      model.observables.map((name, index) => [name, values.subarray(index * length, (index + 1) * length)]),
    ),
    logWeights,
    configurations: states?.map((state) => model.configuration(state, randoms[chain])),
  }));
  return { first, length, chains };
}
