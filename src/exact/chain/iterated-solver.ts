import { leavingRates, type SparseChain, transpose } from "./sparse-chain.js";
import { addMultiple, dot, largestMagnitude, scrambled } from "./vectors.js";

/** An answer is given only if its residual proves it this accurate, relative to each of its entries. */
const ACCURACY = 1e-8;
/** Where the iteration stops, relative to the right-hand side: about as low as rounding allows. */
const RESIDUAL = 1e-15;
const MOST_ROUNDS = 3;

/**
 * Solves I − P, or its transpose, on the states that are not absorbing, for chains that would fill in if they were
 * eliminated. A solution is undefined unless its accuracy is proved.
 */
export class IteratedSolver {
  /** The solution for a right-hand side of ones. The inverse is positive, so this turns a residual into an error. */
  readonly unitSolution?: Float64Array;
  private readonly moves: SparseChain;
  private readonly leaving: Float64Array;

  constructor(
    chain: SparseChain,
    private readonly absorbing: Uint8Array,
    private readonly mostSteps: number,
    transposed = false,
  ) {
    this.moves = transposed ? transpose(chain) : chain;
    this.leaving = leavingRates(chain);
    const ones = Float64Array.from(absorbing, (flag) => 1 - flag);
    this.unitSolution = this.refine(ones, (_, residual) => residual <= ACCURACY);
  }

  solve(given: Float64Array): Float64Array | undefined {
    const { unitSolution, absorbing } = this;
    if (!unitSolution) return undefined;
    return this.refine(
      given.map((value, state) => (absorbing[state] ? 0 : value)),
      (solution, residual) =>
        solution.every((value, state) => residual * unitSolution[state] <= ACCURACY * value),
    );
  }

  private apply(vector: Float64Array, image: Float64Array): void {
    const { size, rowStart, columns, rates } = this.moves;
    for (let state = 0; state < size; state++) {
      let sum = this.leaving[state] * vector[state];
      for (let entry = rowStart[state], end = rowStart[state + 1]; entry < end; entry++)
        sum -= rates[entry] * vector[columns[entry]];
      image[state] = this.absorbing[state] ? 0 : sum;
    }
  }

  /** The iteration's own residual drifts from the true one, so it starts again from that. */
  private refine(
    given: Float64Array,
    isProved: (solution: Float64Array, residual: number) => boolean,
  ): Float64Array | undefined {
    const solution = new Float64Array(given.length);
    const residual = given.slice();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      if (!this.improve(solution, residual, RESIDUAL * largestMagnitude(given))) return undefined;
      this.apply(solution, residual);
      for (let state = 0; state < given.length; state++) residual[state] = given[state] - residual[state];
      // A residual below the rounding of its own terms proves nothing.
      const rounding =
        Number.EPSILON * largestMagnitude(solution.map((value, state) => value * this.leaving[state]));
      if (isProved(solution, largestMagnitude(residual) + rounding)) return solution;
    }
    return undefined;
  }

  /** Van der Vorst's stabilised biconjugate gradients. Says whether the residual came down to `goal`. */
  private improve(solution: Float64Array, residual: Float64Array, goal: number): boolean {
    const shadow = scrambled(solution.length).map((value) => value - 1.5);
    const direction = residual.slice();
    const [image, residualImage] = [residual.slice(), residual.slice()];
    let overlap = dot(shadow, residual);
    for (let step = 0; step < this.mostSteps && largestMagnitude(residual) > goal; step += 2) {
      this.apply(direction, image);
      const length = overlap / dot(shadow, image);
      addMultiple(solution, direction, length);
      addMultiple(residual, image, -length);
      if (largestMagnitude(residual) <= goal) break;
      this.apply(residual, residualImage);
      const smoothing = dot(residualImage, residual) / dot(residualImage, residualImage);
      addMultiple(solution, residual, smoothing);
      addMultiple(residual, residualImage, -smoothing);
      const previous = overlap;
      overlap = dot(shadow, residual);
      const kept = (overlap / previous) * (length / smoothing);
      for (let state = 0; state < direction.length; state++)
        direction[state] = residual[state] + kept * (direction[state] - smoothing * image[state]);
    }
    return largestMagnitude(residual) <= goal;
  }
}
