import { type Graph, reversed } from "./graph.js";

/**
 * A Markov chain as its off-diagonal rates, in compressed rows. The chance of staying put is whatever is left,
 * so a rate of 1e-40 is never lost in 1 − 1e-40. Rates are positive, and a row names each column once.
 */
export interface SparseChain extends Graph {
  readonly rates: Float64Array;
  /** Each state's rate of leaving the chain for good. */
  readonly killing?: Float64Array;
}

/** Each state's total rate of moving or being killed. */
export function leavingRates({ size, rowStart, rates, killing }: SparseChain): Float64Array {
  const totals = killing ? killing.slice() : new Float64Array(size);
  for (let state = 0; state < size; state++) {
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) totals[state] += rates[entry];
  }
  return totals;
}

/** Each state's chance of staying put. This subtracts, so it is accurate only in absolute terms. */
export function holdingProbabilities(chain: SparseChain): Float64Array {
  return leavingRates(chain).map((leaving) => Math.max(1 - leaving, 0));
}

/** Row i of the result lists the moves into state i. */
export function transpose(chain: SparseChain): SparseChain {
  const origins = new Int32Array(chain.rowStart[chain.size]);
  const graph = reversed(chain, origins);
  const rates = new Float64Array(origins.length);
  for (let entry = 0; entry < rates.length; entry++) rates[entry] = chain.rates[origins[entry]];
  return { ...graph, rates };
}
