import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { InputError } from "../../core/input-error.js";
import { withCommas } from "../../core/validate.js";
import { leavingRates, type SparseChain } from "./sparse-chain.js";
import { largestMagnitude } from "./vectors.js";

const MOST_STATES = 400;
/** A dense eigensolver errs by some 1e-16 of the fastest rate, so smaller gaps would have too few digits. */
const RESOLUTION = 1e-10;

/**
 * 1 − max Re λ and 1 − max |λ| of an irreducible chain that need not be reversible, leaving out λ = 1 unless the
 * chain is killed. Either is undefined where it is too small to resolve.
 */
export function denseGaps(chain: SparseChain): { gap?: number; absoluteGap?: number } {
  const { size, rowStart, columns, rates, killing } = chain;
  if (size > MOST_STATES) {
    throw new InputError(
      `without reversibility, eigenvalues are limited to ${MOST_STATES} states, not ${withCommas(size)}`,
    );
  }
  const leaving = leavingRates(chain);
  const fastest = largestMagnitude(leaving);
  const generator = new Matrix(size, size);
  for (let state = 0; state < size; state++) {
    generator.set(state, state, leaving[state] / fastest);
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      generator.set(state, columns[entry], -rates[entry] / fastest);
    }
  }
  const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(generator);
  const decays = realEigenvalues
    .map((real, index) => ({ real: real * fastest, imaginary: imaginaryEigenvalues[index] * fastest }))
    .sort((first, second) => first.real - second.real)
    .slice(killing ? 0 : 1);
  // 1 − |1 − μ|, in a form that does not cancel when μ is small.
  const shrinkages = decays.map(
    ({ real, imaginary }) => (2 * real - real ** 2 - imaginary ** 2) / (1 + Math.hypot(1 - real, imaginary)),
  );
  const resolved = (gap: number): number | undefined => (gap > RESOLUTION * fastest ? gap : undefined);
  return { gap: resolved(decays[0].real), absoluteGap: resolved(Math.min(...shrinkages)) };
}
