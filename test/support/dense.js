import fc from "fast-check";
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { range } from "./chains.js";

export function uniformStream(seed) {
  const words = fc.sample(fc.noBias(fc.integer({ min: 1, max: 2 ** 30 })), { seed, numRuns: 20_011 });
  let next = 0;
  return () => words[next++ % words.length] / 2 ** 30;
}

/** Fills the diagonal so that rows sum to one. */
export function withHolding(rows) {
  const leaving = rows.map((row, state) => row.reduce((sum, rate) => sum + rate, -row[state]));
  return rows.map((row, state) => row.with(state, 1 - leaving[state]));
}

/** An irreducible chain that is not reversible: a ring plus random moves. */
export function randomRows(size, density, seed) {
  const uniform = uniformStream(seed);
  const hasMove = (from, to) => to === (from + 1) % size || uniform() < density;
  return withHolding(range(size, (from) => range(size, (to) => (hasMove(from, to) ? uniform() / size : 0))));
}

export function randomReversible(size, density, seed) {
  const rows = randomRows(size, density, seed);
  const uniform = uniformStream(seed + 1);
  const logWeights = Float64Array.from(range(size), () => 4 * uniform());
  const rate = (from, to) =>
    ((rows[from][to] + rows[to][from]) / 2) * Math.exp(Math.min(logWeights[to] - logWeights[from], 0));
  return { rows: withHolding(range(size, (from) => range(size, (to) => rate(from, to)))), logWeights };
}

/** Eigenvalues of a reversible matrix, largest first, by a dense solver. */
export function reversibleSpectrum(rows) {
  const symmetric = rows.map((row, from) => row.map((rate, to) => Math.sqrt(rate * rows[to][from])));
  const { realEigenvalues } = new EigenvalueDecomposition(new Matrix(symmetric), { assumeSymmetric: true });
  return realEigenvalues.toSorted((first, second) => second - first);
}
