import { type CurvePoint, MIXED_DISTANCE, type MixingTime, totalVariation } from "./distance.js";
import { holdingProbabilities, type SparseChain } from "./sparse-chain.js";

const CURVE_SPACING = 1.05;
/** Mass this small cannot affect a distance, and would soon be subnormal and slow. */
const NEGLIGIBLE = 1e-100;

function advance(chain: SparseChain, holding: Float64Array, current: Float64Array, next: Float64Array): void {
  const { size, rowStart, columns, rates } = chain;
  next.fill(0);
  for (let state = 0; state < size; state++) {
    const mass = current[state];
    if (mass < NEGLIGIBLE) continue;
    next[state] += mass * holding[state];
    for (let entry = rowStart[state], end = rowStart[state + 1]; entry < end; entry++) {
      next[columns[entry]] += mass * rates[entry];
    }
  }
}

/** Follows the law from `start` step by step. Undefined if it is not within `goal` after `mostSteps`. */
export function mixByStepping(
  chain: SparseChain,
  law: Float64Array,
  start: Float64Array,
  mostSteps: number,
  goal = MIXED_DISTANCE,
): MixingTime | undefined {
  const holding = holdingProbabilities(chain);
  const curve: CurvePoint[] = [];
  let [current, next] = [start.slice(), start.slice()];
  for (let step = 0, nextPoint = 0; step <= mostSteps; step++) {
    const distance = totalVariation(current, law);
    if (distance <= goal) return { mixingSteps: step, curve: [...curve, { step, distance }] };
    if (step >= nextPoint) {
      curve.push({ step, distance });
      nextPoint = step * CURVE_SPACING;
    }
    advance(chain, holding, current, next);
    [current, next] = [next, current];
  }
  return undefined;
}
