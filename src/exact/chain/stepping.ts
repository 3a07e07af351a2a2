import { type CurvePoint, MIXED_DISTANCE, type MixingTime, totalVariation } from "./distance.js";
import { holdingProbabilities, type SparseChain } from "./sparse-chain.js";

const CURVE_SPACING = 1.05;
/** Mass this small cannot affect a distance, and would soon be subnormal and slow. */
const NEGLIGIBLE = 1e-100;

export function advance(
  chain: SparseChain,
  holding: Float64Array,
  current: Float64Array,
  next: Float64Array,
): void {
  const { size, rowStart, columns, rates } = chain;
  next.fill(0);
  for (let state = 0; state < size; state++) {
    const mass = current[state];
    if (Math.abs(mass) < NEGLIGIBLE) continue;
    next[state] += mass * holding[state];
    for (let entry = rowStart[state], end = rowStart[state + 1]; entry < end; entry++) {
      next[columns[entry]] += mass * rates[entry];
    }
  }
}

/** Steps a law until it is within `goal`, or `mostSteps` have passed, or `isEnough` at a point of the curve. */
export function followLaw(
  chain: SparseChain,
  law: Float64Array,
  start: Float64Array,
  mostSteps: number,
  goal: number,
  isEnough?: (step: number, current: Float64Array) => boolean,
): { curve: CurvePoint[]; current: Float64Array } {
  const holding = holdingProbabilities(chain);
  const curve: CurvePoint[] = [];
  let [current, next] = [start.slice(), start.slice()];
  for (let step = 0, nextPoint = 0; ; step++) {
    const distance = totalVariation(current, law);
    const isLast = distance <= goal || step >= mostSteps;
    if (isLast || step >= nextPoint) {
      curve.push({ step, distance });
      if (isLast || isEnough?.(step, current)) return { curve, current };
      nextPoint = step * CURVE_SPACING;
    }
    advance(chain, holding, current, next);
    [current, next] = [next, current];
  }
}

/** Undefined if the law is not within `goal` after `mostSteps`. */
export function mixByStepping(
  chain: SparseChain,
  law: Float64Array,
  start: Float64Array,
  mostSteps: number,
  goal = MIXED_DISTANCE,
): MixingTime | undefined {
  const { curve } = followLaw(chain, law, start, mostSteps, goal);
  const { step, distance } = curve[curve.length - 1];
  return distance <= goal ? { mixingSteps: step, curve } : undefined;
}
