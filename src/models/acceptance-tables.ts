import { acceptance } from "../core/chance.js";

/** The probability of accepting a move, which never falls as its log ratio grows. */
export type AcceptanceRule = (logRatio: number) => number;

/** As in kernels/shared/brackets.ts. */
export const BINS = 1024;
const LEVEL_ACCEPTANCE = 0.75;
/** Every rule is within rounding of 0 or 1 beyond this. */
const FAR_LOG_RATIO = 64;

/** Glauber's update of a site with two colours, as a proposal to flip it. */
export function heatBath(logRatio: number): number {
  return 1 / (1 + Math.exp(-logRatio));
}

/**
 * A sweep in fixed order that always flips on level ground can cycle for ever. This is the Metropolis rule with
 * its corner cut: it keeps detailed balance, and differs only where the log ratio is within ±0.58.
 */
function hesitantMetropolis(logRatio: number): number {
  return Math.min(acceptance(logRatio), LEVEL_ACCEPTANCE * Math.exp(logRatio / 2));
}

/** The rule for a sweep that visits the sites in a fixed order. Glauber's needs two colours. */
export function ruleInOrder(rule: string, colours: number): AcceptanceRule {
  if (colours > 2) return acceptance;
  return rule === "glauber" ? heatBath : hesitantMetropolis;
}

/** The leading digits of a probability. Those of 1 are all the highest. */
export function digitsOf(probability: number, base: number, count: number): number[] {
  let rest = probability;
  return Array.from({ length: count }, () => {
    const digit = Math.min(Math.floor(rest * base), base - 1);
    rest = rest * base - digit;
    return digit;
  });
}

/** Eight digits in base 256, each less 128, for kernels that compare signed bytes. */
export function signedBytesOf(probability: number): number[] {
  return digitsOf(probability, 256, 8).map((digit) => digit - 128);
}

function leastLogRatio(rule: AcceptanceRule, probability: number): number {
  let low = -FAR_LOG_RATIO;
  let high = FAR_LOG_RATIO;
  for (let halving = 0; halving < 64; halving++) {
    const middle = (low + high) / 2;
    if (rule(middle) >= probability) high = middle;
    else low = middle;
  }
  return high;
}

const edgesByRule = new Map<AcceptanceRule, Float64Array>();

/** The log ratios at which a rule's acceptance reaches 0, 1 / BINS, 2 / BINS, …, 1. */
export function binEdges(rule: AcceptanceRule): Float64Array {
  const edges =
    edgesByRule.get(rule) ??
    Float64Array.from({ length: BINS + 1 }, (_, bin) =>
      bin === 0 ? -Infinity : leastLogRatio(rule, bin / BINS),
    );
  edgesByRule.set(rule, edges);
  return edges;
}
