import { lanczosWithin, type Operator } from "./lanczos.js";
import { logNormalise } from "./log-law.js";
import { leavingRates, type SparseChain } from "./sparse-chain.js";
import { addMultiple, divide, dot, largestMagnitude, scrambled } from "./vectors.js";

/** Rounding moves the eigenvalue by some 1e-15, so a gap of this size still has six digits. */
export const LEAST_ITERATED_GAP = 1e-8;
const PRECISE = { residual: 1e-12, settled: -Infinity };

/** Keeps 1/√π finite. */
const MOST_LOG_SCALE = 700;

export interface IteratedGap {
  log10Gap: number;
  /** As a function of the state, with largest magnitude one. */
  eigenvector(): Float64Array;
}

/**
 * A reversible chain's gap, or with killing of its lowest eigenvalue, by Lanczos on the chain itself.
 * It needs no elimination, so it suits chains of many dimensions. Undefined if the gap is too small for it.
 */
export function iteratedGap(
  chain: SparseChain,
  logWeights: Float64Array,
  mostSteps = Infinity,
  leastGap = LEAST_ITERATED_GAP,
): IteratedGap | undefined {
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
  const logLaw = logNormalise(logWeights);
  const rootLaw = logLaw.map((logMass) => Math.exp(logMass / 2));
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
  const top = lanczosWithin(lazyStep, scrambled(size), mostSteps, PRECISE);
  if (!top || !(2 * (1 - top.value) >= leastGap)) return undefined;
  return {
    log10Gap: Math.log10(2 * (1 - top.value)),
    eigenvector() {
      const values = top
        .vector()
        .map((value, state) => value * Math.exp(Math.min(-logLaw[state] / 2, MOST_LOG_SCALE)));
      return divide(values, largestMagnitude(values));
    },
  };
}
