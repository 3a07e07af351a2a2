import { expect, test } from "vitest";
import { log10DirichletEigenvalue, restrictChain, spectralGap } from "../../dist/exact/chain/index.js";
import { biasedWalk, chainFromRows, chainOf, doubleWell, range } from "../support/chains.js";
import { randomReversible, reversibleSpectrum } from "../support/dense.js";

/** Two wells at the ends of a line, with a peak at state `half` that each step nears at a tenth of the rate. */
function tent(half) {
  const height = (state) => half - Math.abs(state - half);
  const chain = chainOf(2 * half + 1, (state) =>
    [state - 1, state + 1]
      .filter((to) => height(to) >= 0)
      .map((to) => [to, height(to) > height(state) ? 0.05 : 0.5]),
  );
  return { chain, logWeights: Float64Array.from(range(chain.size), (state) => -height(state) * Math.LN10) };
}

test.each([
  [2, 1],
  [7, 0.5],
  [60, 1],
  [130, 0.02],
])("%i states at density %f match a dense solver", (size, density) => {
  const { rows, logWeights } = randomReversible(size, density, size);
  const chain = chainFromRows(rows);
  const { log10Gap, eigenvector } = spectralGap(chain, logWeights, { eigenvector: true });
  const second = reversibleSpectrum(rows)[1];
  expect(log10Gap).toBeCloseTo(Math.log10(1 - second), 8);
  for (const [state, row] of rows.entries()) {
    const image = row.reduce((sum, rate, to) => sum + rate * eigenvector[to], 0);
    expect((image - second * eigenvector[state]) / (1 - second)).toBeCloseTo(0, 5);
  }
  expect(Math.max(...eigenvector.map(Math.abs))).toBe(1);

  const killed = restrictChain(chain, range(size).slice(1));
  const top = reversibleSpectrum(rows.slice(1).map((row) => row.slice(1)))[0];
  expect(log10DirichletEigenvalue(killed, logWeights.slice(1))).toBeCloseTo(Math.log10(1 - top), 8);
});

test.each([1e-20, 1e-130, 1e-300])("two states that flip with probability %f have twice that gap", (flip) => {
  const { log10Gap } = spectralGap(
    chainFromRows([
      [1, flip],
      [flip, 1],
    ]),
    new Float64Array(2),
  );
  expect(log10Gap).toBeCloseTo(Math.log10(2 * flip), 12);
});

test.each([5, 40, 300])("the gap across a barrier of %i is right to 1e-10", (barrier) => {
  const { chain, logWeights, gap } = doubleWell(barrier, 120, 50);
  expect(10 ** spectralGap(chain, logWeights).log10Gap / gap).toBeCloseTo(1, 10);
});

test.each([
  [300, 9],
  [5000, 6],
])("clustered eigenvalues converge on a biased walk of %i states", (size, digits) => {
  const { chain, logWeights } = biasedWalk(size, 0.05, 0.5);
  const gap = 0.55 - 2 * Math.sqrt(0.025) * Math.cos(Math.PI / size);
  expect(spectralGap(chain, logWeights).log10Gap).toBeCloseTo(Math.log10(gap), digits);
});

test("a slow state is found though it weighs 1e-2000", () => {
  const { chain, logWeights } = biasedWalk(2001, 0.05, 0.5);
  chain.rates[chain.rates.length - 1] *= 1e-40;
  logWeights[2000] += 40 * Math.LN10;
  expect(spectralGap(chain, logWeights).log10Gap).toBeCloseTo(Math.log10(0.45e-40), 10);
});

test.each([130, 279, 285, 305, 1500])(
  "a peak of 1e-%i gives its gap, and an eigenvector that changes sign there",
  (half) => {
    const { chain, logWeights } = tent(half);
    const expected = Math.log10(0.5 * 0.81) - half;
    const { log10Gap, eigenvector } = spectralGap(chain, logWeights, { eigenvector: true });
    expect(log10Gap).toBeCloseTo(expected, 9);
    expect(eigenvector[half - 1] / eigenvector[0]).toBeCloseTo(0.9, 6);
    expect(eigenvector[half + 1] / eigenvector[0]).toBeCloseTo(-0.9, 6);
    expect(
      log10DirichletEigenvalue(restrictChain(chain, range(half)), logWeights.slice(0, half)),
    ).toBeCloseTo(expected, 9);
  },
);

test("a gap of zero is refused, not reported", () => {
  const apart = chainOf(2, () => []);
  expect(() => spectralGap(apart, new Float64Array(2))).toThrow(/cut off/);
  expect(() => log10DirichletEigenvalue(apart, new Float64Array(2))).toThrow(/cut off/);
});
