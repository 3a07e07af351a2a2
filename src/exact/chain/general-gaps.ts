import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { arnoldi } from "./arnoldi.js";
import type { Operator } from "./lanczos.js";
import { leavingRates, type SparseChain } from "./sparse-chain.js";
import { advance } from "./stepping.js";
import { addMultiple, divide, dot, largestMagnitude, scrambled } from "./vectors.js";

export const MOST_DENSE_STATES = 400;
const MOST_ARNOLDI_STEPS = 150;
/** For the products of one Arnoldi run, and again for keeping its basis orthogonal. */
const MOST_OPERATIONS = 5e8;
/** An eigensolver errs by some 1e-16 of the fastest rate, so smaller gaps would have too few digits. */
const RESOLUTION = 1e-10;
const NUDGE = 2e-15;
const AGREEMENT = 1e-5;

interface GeneralGaps {
  gap?: number;
  absoluteGap?: number;
}

/** (I − P) / scale, and the same with each rate changed in its last digits. */
function denseGenerators(chain: SparseChain, leaving: Float64Array, scale: number): Matrix[] {
  const { size, rowStart, columns, rates } = chain;
  const noise = scrambled(rates.length);
  return [0, NUDGE].map((nudge) => {
    const generator = Matrix.diag(Array.from(leaving));
    for (let state = 0; state < size; state++) {
      for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++)
        generator.set(state, columns[entry], -rates[entry] * (1 + nudge * (noise[entry] - 1.5)));
    }
    return generator.div(scale * (1 + nudge));
  });
}

/** The generator, projected from two starts. Without killing, it acts on differences of laws, which leaves out λ = 1. */
function projectedGenerators(chain: SparseChain, leaving: Float64Array, scale: number): Matrix[] {
  const { size, rates, killing } = chain;
  const staying = leaving.map((rate) => -rate);
  const [ones, change] = [new Float64Array(size).fill(1), new Float64Array(size)];
  const centre: Operator = (vector) => addMultiple(vector, ones, killing ? 0 : -dot(vector, ones) / size);
  const apply: Operator = (vector) => {
    advance(chain, staying, vector, change);
    vector.set(divide(change, -scale));
    centre(vector);
  };
  const steps = Math.min(
    MOST_ARNOLDI_STEPS,
    Math.sqrt(MOST_OPERATIONS / (2 * size)),
    MOST_OPERATIONS / rates.length,
  );
  const starts = scrambled(2 * size);
  return [starts.subarray(0, size), starts.subarray(size)].map((start) => {
    centre(start);
    return new Matrix(arnoldi(apply, start, steps));
  });
}

function gapsOf(generator: Matrix, scale: number, holdsLaw: boolean): Required<GeneralGaps> {
  const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(generator);
  const decays = realEigenvalues
    .map((real, index) => ({ real: real * scale, imaginary: imaginaryEigenvalues[index] * scale }))
    .sort((first, second) => first.real - second.real)
    .slice(holdsLaw ? 1 : 0);
  // 1 − |1 − μ|, in a form that does not cancel when μ is small.
  const shrinkages = decays.map(
    ({ real, imaginary }) => (2 * real - real ** 2 - imaginary ** 2) / (1 + Math.hypot(1 - real, imaginary)),
  );
  return { gap: decays[0].real, absoluteGap: Math.min(...shrinkages) };
}

/**
 * 1 − max Re λ and 1 − max |λ| of an irreducible chain that need not be reversible, leaving out λ = 1 unless the
 * chain is killed. Rounding alone can move such eigenvalues far, so each is given only if two computations agree.
 */
export function generalGaps(chain: SparseChain): GeneralGaps {
  const leaving = leavingRates(chain);
  const fastest = largestMagnitude(leaving);
  const isDense = chain.size <= MOST_DENSE_STATES;
  const generators = (isDense ? denseGenerators : projectedGenerators)(chain, leaving, fastest);
  const [first, second] = generators.map((generator) =>
    gapsOf(generator, fastest, isDense && !chain.killing),
  );
  const agreed = (name: keyof GeneralGaps): number | undefined => {
    const gap = first[name];
    return gap > RESOLUTION * fastest && Math.abs(second[name] - gap) <= AGREEMENT * gap ? gap : undefined;
  };
  return { gap: agreed("gap"), absoluteGap: agreed("absoluteGap") };
}
