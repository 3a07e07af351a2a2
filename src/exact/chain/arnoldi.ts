import type { Operator } from "./lanczos.js";
import { addMultiple, divide, dot } from "./vectors.js";

/** What is left of a vector, for an operator of norm about one, once the space is closed under it. */
const CLOSED = 1e-11;

/** The operator projected onto the first so many images of `start`: a small matrix with its outermost eigenvalues. */
export function arnoldi(apply: Operator, start: Float64Array, mostSteps: number): number[][] {
  const basis: Float64Array[] = [];
  const columns: number[][] = [];
  let next = start.slice();
  for (let norm = Math.sqrt(dot(next, next)); norm > CLOSED && basis.length < mostSteps; ) {
    basis.push(divide(next, norm));
    next = next.slice();
    apply(next);
    const column = basis.map(() => 0);
    // Once is not enough to keep the basis orthogonal.
    for (let pass = 0; pass < 2; pass++) {
      for (const [index, earlier] of basis.entries()) {
        const overlap = dot(next, earlier);
        addMultiple(next, earlier, -overlap);
        column[index] += overlap;
      }
    }
    norm = Math.sqrt(dot(next, next));
    columns.push([...column, norm]);
  }
  return basis.map((_, row) => columns.map((column) => column[row] ?? 0));
}
