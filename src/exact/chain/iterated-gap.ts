import { lanczos, type Operator } from "./lanczos.js";
import { logNormalise } from "./log-law.js";
import { leavingRates, type SparseChain } from "./sparse-chain.js";
import { addMultiple, dot, scrambled } from "./vectors.js";

/** Rounding moves the eigenvalue by some 1e-15, so a gap of this size still has six digits. */
export const LEAST_ITERATED_GAP = 1e-8;
const PRECISE = { residual: 1e-12, settled: -Infinity };

/**
 * log10 of a reversible chain's gap, or with killing of its lowest eigenvalue, by Lanczos on the chain itself.
 * It needs no elimination, so it suits chains of many dimensions. Undefined if the gap is too small for it.
 */
export function log10IteratedGap(chain: SparseChain, logWeights: Float64Array): number | undefined {
  const { size, rowStart, columns, rates, killing } = chain;
  const symmetrised = new Float64Array(rates.length);
  for (let state = 0; state < size; state++) {
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      symmetrised[entry] = Math.exp(
        Math.log(rates[entry]) + (logWeights[state] - logWeights[columns[entry]]) / 2,
      );
    }
  }
  const leaving = leavingRates(chain);
  const rootLaw = logNormalise(logWeights).map((logMass) => Math.exp(logMass / 2));
  const squaredNorm = dot(rootLaw, rootLaw);
  const before = new Float64Array(size);

  // (I + P) / 2 has no negative eigenvalue.
  const lazyStep: Operator = (vector) => {
    before.set(vector);
    for (let state = 0; state < size; state++) {
      let change = -leaving[state] * before[state];
      for (let entry = rowStart[state], end = rowStart[state + 1]; entry < end; entry++) {
        change += symmetrised[entry] * before[columns[entry]];
      }
      vector[state] += change / 2;
    }
    if (!killing) addMultiple(vector, rootLaw, -dot(vector, rootLaw) / squaredNorm);
  };
  const gap = 2 * (1 - lanczos(lazyStep, scrambled(size), PRECISE).value);
  return gap >= LEAST_ITERATED_GAP ? Math.log10(gap) : undefined;
}
