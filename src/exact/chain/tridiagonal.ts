import { divide, dot } from "./vectors.js";

/** A symmetric tridiagonal matrix. `couplings[i]`, which is positive, joins rows i and i + 1. */
export interface Tridiagonal {
  diagonal: number[];
  couplings: number[];
}

/** The pivots of shift × I − T. All are positive exactly when the shift lies above every eigenvalue. */
function shiftedPivots({ diagonal, couplings }: Tridiagonal, shift: number): number[] {
  let pivot = 1;
  return diagonal.map((entry, row) => {
    pivot = shift - entry - (row > 0 ? couplings[row - 1] ** 2 / pivot : 0);
    return pivot;
  });
}

/** The largest eigenvalue, which must be positive, by bisection; and its unit vector, by inverse iteration. */
export function topEigenpair(matrix: Tridiagonal): { value: number; vector: Float64Array } {
  const { diagonal, couplings } = matrix;
  let below = Math.max(...diagonal);
  let above = 2 * (below + Math.max(0, ...couplings));
  while (above - below > 4 * Number.EPSILON * above) {
    const middle = (below + above) / 2;
    if (shiftedPivots(matrix, middle).every((pivot) => pivot > 0)) above = middle;
    else below = middle;
  }
  const pivots = shiftedPivots(matrix, above);
  const last = diagonal.length - 1;
  const vector = new Float64Array(diagonal.length).fill(1);
  for (let round = 0; round < 3; round++) {
    for (let row = 0; row < last; row++) vector[row + 1] += (couplings[row] * vector[row]) / pivots[row];
    vector[last] /= pivots[last];
    for (let row = last - 1; row >= 0; row--) {
      vector[row] = (vector[row] + couplings[row] * vector[row + 1]) / pivots[row];
    }
    divide(vector, Math.sqrt(dot(vector, vector)));
  }
  return { value: below, vector };
}
