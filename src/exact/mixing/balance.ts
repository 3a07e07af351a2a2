import { type SparseChain, transpose } from "../chain/sparse-chain.js";

/** Log weights in the millions carry this much rounding. */
const TOLERANCE = 1e-7;
/** Below this, a rate may have lost terms to underflow. */
const LOG_LEAST_RATE = Math.log(1e-250);

/** Whether every flow equals its reverse under the given law. */
export function isInDetailedBalance(chain: SparseChain, logWeights: Float64Array): boolean {
  const { size, rowStart, columns, rates } = chain;
  const incoming = transpose(chain);
  const rateBack = new Float64Array(size);
  for (let state = 0; state < size; state++) {
    const [start, end] = [incoming.rowStart[state], incoming.rowStart[state + 1]];
    for (let entry = start; entry < end; entry++) rateBack[incoming.columns[entry]] = incoming.rates[entry];
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      const logRate = Math.log(rates[entry]);
      const logNeeded = logRate + logWeights[state] - logWeights[columns[entry]];
      if (Math.min(logRate, logNeeded) < LOG_LEAST_RATE) continue;
      if (Math.abs(Math.log(rateBack[columns[entry]]) - logNeeded) > TOLERANCE) return false;
    }
    for (let entry = start; entry < end; entry++) rateBack[incoming.columns[entry]] = 0;
  }
  return true;
}
