import { InputError } from "../../core/input-error.js";
import { type Tridiagonal, topEigenpair } from "./tridiagonal.js";
import { addMultiple, divide, dot } from "./vectors.js";

/** At the edge of a near-continuous spectrum the value settles long before the residual does. */
const TOLERANCE = { residual: 1e-9, settled: 3e-7 };
const STEPS_TO_SETTLE = 200;
const MOST_STEPS = 10_000;

/** Overwrites a vector with its image under a symmetric operator whose top eigenvalue is of moderate size. */
export type Operator = (vector: Float64Array) => void;

/**
 * Yields each Lanczos vector once its row is in `matrix`. Only three are ever held: lost orthogonality repeats
 * eigenvalues that have converged, and so does not harm the first.
 */
function* lanczosVectors(apply: Operator, start: Float64Array, matrix: Tridiagonal): Generator<Float64Array> {
  let current = divide(start.slice(), Math.sqrt(dot(start, start)));
  let previous: Float64Array = new Float64Array(start.length);
  let next: Float64Array = new Float64Array(start.length);
  for (let coupling = 0; ; ) {
    next.set(current);
    apply(next);
    addMultiple(next, previous, -coupling);
    const diagonal = dot(next, current);
    addMultiple(next, current, -diagonal);
    coupling = Math.sqrt(dot(next, next));
    matrix.diagonal.push(diagonal);
    matrix.couplings.push(coupling);
    yield current;
    [previous, current, next] = [current, divide(next, coupling), previous];
  }
}

function combine(apply: Operator, start: Float64Array, weights: Float64Array): Float64Array {
  const sum = new Float64Array(start.length);
  const vectors = lanczosVectors(apply, start, { diagonal: [], couplings: [] });
  for (const weight of weights) addMultiple(sum, vectors.next().value, weight);
  return sum;
}

export interface TopEigenpair {
  value: number;
  /** Repeats the iteration. */
  vector(): Float64Array;
}

/** The top eigenvalue of a positive semidefinite operator, if it settles within so many steps. */
export function lanczosWithin(
  apply: Operator,
  start: Float64Array,
  mostSteps: number,
  tolerance = TOLERANCE,
): TopEigenpair | undefined {
  const matrix: Tridiagonal = { diagonal: [], couplings: [] };
  const vectors = lanczosVectors(apply, start, matrix);
  const history: { steps: number; value: number }[] = [];
  for (let steps = 1; steps <= Math.min(mostSteps, MOST_STEPS); steps += Math.ceil(steps / 32)) {
    while (matrix.diagonal.length < steps) vectors.next();
    const { value, vector: weights } = topEigenpair(matrix);
    const residual = matrix.couplings[steps - 1] * weights[steps - 1];
    const halfway = history.findLast((earlier) => earlier.steps <= steps / 2)?.value ?? 0;
    const hasSettled = steps >= STEPS_TO_SETTLE && value - halfway <= tolerance.settled * value;
    if (residual <= tolerance.residual * value || hasSettled) {
      return { value, vector: () => combine(apply, start, weights) };
    }
    history.push({ steps, value });
  }
  return undefined;
}

export function lanczos(apply: Operator, start: Float64Array): TopEigenpair {
  const top = lanczosWithin(apply, start, MOST_STEPS);
  if (top) return top;
  throw new InputError(
    `the slowest eigenvalue did not settle within the limit of ${MOST_STEPS} Lanczos steps`,
  );
}
