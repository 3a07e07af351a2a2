/** A chain has mixed once it is this close to its law in total variation. Rounding must not decide a tie. */
export const MIXED_DISTANCE = 0.25 + 1e-13;

export interface CurvePoint {
  step: number;
  distance: number;
}

export interface MixingTime {
  /** The first step within ¼. Past 1e12, only its first twelve digits are significant. */
  mixingSteps: number;
  /** The distance at steps that grow geometrically, up to `mixingSteps`. */
  curve: CurvePoint[];
}

export function totalVariation(first: Float64Array, second: Float64Array): number {
  let sum = 0;
  for (let state = 0; state < first.length; state++) sum += Math.abs(first[state] - second[state]);
  return sum / 2;
}
