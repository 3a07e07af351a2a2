import { type CurvePoint, MIXED_DISTANCE, type MixingTime, totalVariation } from "./distance.js";
import { holdingProbabilities, type SparseChain } from "./sparse-chain.js";
import { advance, followLaw } from "./stepping.js";
import { addMultiple } from "./vectors.js";

/** The weight of the terms left out of a leap. */
const TAIL = 1e-13;
/** Errors grow with the norm of the law over the stationary one, in L²(π). Single steps bring it down to this. */
const MOST_NORM = 1e3;
/** Below this, a leap saves little, and single steps draw the finer curve. */
const FIRST_LEAP = 512;
/** A leap stops short of its guess, since overshooting wastes it. */
const CAUTION = 0.99;

function termsFor(steps: number): number {
  return Math.min(steps, Math.ceil(Math.sqrt(-2 * steps * Math.log(TAIL / 2))));
}

/** About the longest mixing time that so many products reach. Leaps that double cost 3.4 times the last. */
export function mostLeapedSteps(products: number): number {
  return Math.max(products, (products / 3.4) ** 2 / -Math.log(TAIL / 2));
}

/** x^steps is the mean of the Chebyshev polynomial T_|S|(x), for S the end of a simple random walk that long. */
function chebyshevWeights(steps: number): Float64Array {
  const weights = new Float64Array(termsFor(steps) + 1);
  let total = 0;
  for (let end = steps % 2, chance = 1; end < weights.length; end += 2) {
    weights[end] = end === 0 ? chance : 2 * chance;
    total += weights[end];
    chance *= (steps - end) / (steps + end + 2);
  }
  return weights.map((weight) => weight / total);
}

/** The law so many steps later, from about the square root of as many products. */
function leap(chain: SparseChain, holding: Float64Array, law: Float64Array, steps: number): Float64Array {
  const sum = new Float64Array(law.length);
  let [previous, current, next] = [sum.slice(), law.slice(), sum.slice()];
  chebyshevWeights(steps).forEach((weight, degree) => {
    if (weight > 0) addMultiple(sum, current, weight);
    advance(chain, holding, current, next);
    if (degree > 0)
      for (let state = 0; state < next.length; state++) next[state] = 2 * next[state] - previous[state];
    [previous, current, next] = [current, next, previous];
  });
  return sum;
}

function isSpread(current: Float64Array, law: Float64Array): boolean {
  let sum = 0;
  for (let state = 0; state < law.length; state++)
    if (current[state] > 0) sum += (current[state] / law[state]) * current[state];
  return sum <= MOST_NORM ** 2;
}

/** Where the distance reaches ¼, if it falls exponentially through two points. */
function crossing(first: CurvePoint, second: CurvePoint): number {
  const rate = Math.log(first.distance / second.distance) / (second.step - first.step);
  return rate > 0 ? second.step + Math.log(second.distance / MIXED_DISTANCE) / rate : Infinity;
}

/** The mixing time of a reversible chain. If `mostProducts` do not reach it, the last step that they did reach. */
export function mixByLeaping(
  chain: SparseChain,
  law: Float64Array,
  start: Float64Array,
  mostProducts: number,
): MixingTime | number {
  const canLeap = (step: number, current: Float64Array): boolean =>
    step >= FIRST_LEAP && isSpread(current, law);
  let { curve, current } = followLaw(chain, law, start, mostProducts, MIXED_DISTANCE, canLeap);
  let last = curve[curve.length - 1];
  if (last.distance <= MIXED_DISTANCE) return { mixingSteps: last.step, curve };

  const holding = holdingProbabilities(chain);
  let products = last.step;
  let mixed: CurvePoint | undefined;
  while (mixed?.step !== last.step + 1) {
    const guess = mixed ? crossing(last, mixed) : crossing(curve.at(-2) ?? last, last);
    const room = mixed ? mixed.step - last.step - 1 : last.step;
    const steps = Math.max(Math.min(Math.floor(CAUTION * (guess - last.step)), room), 1);
    products += termsFor(steps) + 1;
    if (products > mostProducts) return last.step;
    const later = leap(chain, holding, current, steps);
    const point = { step: last.step + steps, distance: totalVariation(later, law) };
    if (point.distance <= MIXED_DISTANCE) mixed = point;
    else {
      [current, last] = [later, point];
      curve.push(point);
    }
  }
  return { mixingSteps: mixed.step, curve: [...curve, mixed] };
}
