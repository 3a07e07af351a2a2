/**
 * A Markov chain as its off-diagonal rates, in compressed rows. The chance of staying put is whatever is left,
 * so a rate of 1e-40 is never lost in 1 − 1e-40. Rates are positive, and a row names each column once.
 */
export interface SparseChain {
  readonly size: number;
  readonly rowStart: Int32Array;
  readonly columns: Int32Array;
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
export function transpose({ size, rowStart, columns, rates }: SparseChain): SparseChain {
  const count = rowStart[size];
  const starts = new Int32Array(size + 1);
  for (let entry = 0; entry < count; entry++) starts[columns[entry] + 1]++;
  for (let state = 0; state < size; state++) starts[state + 1] += starts[state];
  const next = starts.slice();
  const result = { size, rowStart: starts, columns: new Int32Array(count), rates: new Float64Array(count) };
  for (let state = 0; state < size; state++) {
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      const slot = next[columns[entry]]++;
      result.columns[slot] = state;
      result.rates[slot] = rates[entry];
    }
  }
  return result;
}
