import { logNormalise } from "./log-law.js";
import { largestMagnitude } from "./vectors.js";

export interface Log10Bounds {
  /** Null where the bound says nothing. */
  log10Lower: number | null;
  log10Upper: number;
}

const LOG10_2 = Math.log10(2);

/**
 * Cheeger's inequality, Φ²/2 ≤ gap ≤ 2Φ. The upper side holds for any cut; the lower side only for the best of
 * all cuts, or the best level set of the second eigenvector.
 */
export function cheegerBounds(log10Conductance: number): Log10Bounds {
  return { log10Lower: 2 * log10Conductance - LOG10_2, log10Upper: log10Conductance + LOG10_2 };
}

/**
 * Bounds on the steps that a reversible chain needs, from its worst start, to come within ¼ of its law:
 * (1/γ − 1) ln 2 and ⌈ln(4/π_min)/γ⌉ for the absolute gap γ, which for a lazy chain is the gap.
 */
export function mixingTimeBounds(log10AbsoluteGap: number, logLeastMass: number): Log10Bounds {
  const secondModulus = -Math.expm1(log10AbsoluteGap * Math.LN10);
  const log10Upper = Math.log10(Math.log(4) - logLeastMass) - log10AbsoluteGap;
  return {
    log10Lower: secondModulus > 0 ? Math.log10(secondModulus * Math.LN2) - log10AbsoluteGap : null,
    log10Upper: log10Upper < 15 ? Math.log10(Math.ceil(10 ** log10Upper)) : log10Upper,
  };
}

/** ln π_min, from log weights. */
export function logLeastMass(logWeights: Float64Array): number {
  return -largestMagnitude(logNormalise(logWeights));
}
