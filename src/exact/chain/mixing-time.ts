import { InputError } from "../../core/input-error.js";
import { normalise } from "../../core/log-space.js";
import { withCommas } from "../../core/validate.js";
import type { MixingTime } from "./distance.js";
import { mixByLeaping, mostLeapedSteps } from "./leaping.js";
import { holdingProbabilities, type SparseChain } from "./sparse-chain.js";
import { mixBySquaring } from "./squaring.js";
import { mixByStepping } from "./stepping.js";

const DEFAULT_BUDGET = 4e9;
const MOST_SQUARED_STATES = 1000;
/** Squaring runs about this many times as many operations a second as stepping visits entries. */
const SQUARING_SPEED = 25;
/** Probabilities below 1e-301 are dropped, which would begin to show after 2^930 steps. */
const MOST_DOUBLINGS = 930;

export interface MixingOptions {
  /** Matrix entries that stepping may visit. The default takes about ten seconds. */
  budget?: number;
  /** The diagonal, where it is known better than 1 − Σ rates. A nearly periodic chain mixes at its pace. */
  holding?: Float64Array;
  /** The chain is in detailed balance with its law, which lets a large one leap over steps. */
  reversible?: boolean;
}

function pointMass(size: number, state: number): Float64Array {
  return new Float64Array(size).fill(1, state, state + 1);
}

function refuse(size: number, steps: number): never {
  throw new InputError(
    `the chain has not mixed after ${withCommas(steps)} steps, the limit for ${withCommas(size)} states; ` +
      "its gap bounds the mixing time",
  );
}

function mostDoublings(size: number, budget: number): number {
  return Math.min(Math.floor((SQUARING_SPEED * budget) / (2 * size ** 3)), MOST_DOUBLINGS);
}

function mostProducts(size: number, entries: number, budget: number): number {
  return Math.floor(budget / (entries + 2 * size));
}

/** About the longest mixing time of a reversible chain that `mixingTime` can find within a budget. */
export function mostMixingSteps(size: number, entries: number, budget: number): number {
  return size <= MOST_SQUARED_STATES
    ? 2 ** mostDoublings(size, budget)
    : mostLeapedSteps(mostProducts(size, entries, budget));
}

function bySquaring(
  chain: SparseChain,
  law: Float64Array,
  starts: Float64Array[],
  options: MixingOptions,
): MixingTime {
  const { budget = DEFAULT_BUDGET, holding = holdingProbabilities(chain) } = options;
  const doublings = mostDoublings(chain.size, budget);
  return (
    mixBySquaring(chain, holding, law, starts, doublings) ?? refuse(chain.size, 2 ** (doublings + 1) - 1)
  );
}

/** The first step within ¼ of the stationary law in total variation, from a state or from a law. */
export function mixingTime(
  chain: SparseChain,
  logWeights: Float64Array,
  start: number | Float64Array,
  options: MixingOptions = {},
): MixingTime {
  const { size } = chain;
  const { budget = DEFAULT_BUDGET } = options;
  const law = normalise(logWeights);
  const initial = typeof start === "number" ? pointMass(size, start) : start;
  const canSquare = size <= MOST_SQUARED_STATES;
  // Stepping draws the finer curve, so a small chain is stepped for about as long as squaring would take.
  const steppingBudget = canSquare ? Math.min(budget, Math.max(size ** 3, 1e5)) : budget;
  const mostSteps = mostProducts(size, chain.rowStart[size], steppingBudget);
  if (!canSquare && options.reversible) {
    const leaped = mixByLeaping(chain, law, initial, mostSteps);
    return typeof leaped === "number" ? refuse(size, leaped) : leaped;
  }
  const stepped = mixByStepping(chain, law, initial, mostSteps);
  return stepped ?? (canSquare ? bySquaring(chain, law, [initial], options) : refuse(size, mostSteps));
}

/** The first step at which the chain is within ¼ of its law from every start. */
export function worstMixingTime(
  chain: SparseChain,
  logWeights: Float64Array,
  options: MixingOptions = {},
): MixingTime {
  const { size } = chain;
  if (size > MOST_SQUARED_STATES) {
    throw new InputError(
      `trying every start is limited to ${withCommas(MOST_SQUARED_STATES)} states, not ${withCommas(size)}; name one start`,
    );
  }
  const starts = Array.from({ length: size }, (_, state) => pointMass(size, state));
  return bySquaring(chain, normalise(logWeights), starts, options);
}
