import { AbsorbedChain } from "./absorbed-chain.js";
import { flagStates } from "./graph.js";
import { logNormalise } from "./log-law.js";
import type { SparseChain } from "./sparse-chain.js";

/** Natural logarithms of the stationary law of an irreducible chain, reversible or not. */
export function logStationaryLaw(chain: SparseChain): Float64Array {
  const { size, rowStart, columns, rates } = chain;
  // The law is proportional to the mean number of visits between two visits to state 0.
  const firstStep = new Float64Array(size);
  for (let entry = 0; entry < rowStart[1]; entry++) firstStep[columns[entry]] = rates[entry];
  const logVisits = new AbsorbedChain(chain, flagStates(size, [0])).logVisits(firstStep);
  logVisits[0] = 0;
  return logNormalise(logVisits);
}
