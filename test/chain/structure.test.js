import fc from "fast-check";
import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import {
  bestPrefixCut,
  cheegerBounds,
  communicatingClasses,
  conductance,
  logStationaryLaw,
  reversibilise,
  reversibleLogLaw,
  spectralGap,
} from "../../dist/exact/chain/index.js";
import { biasedWalk, chainFromRows, chainOf, doubleWell, range } from "../support/chains.js";
import { randomReversible, randomRows } from "../support/dense.js";

const divisor = (first, second) => (second === 0 ? first : divisor(second, first % second));

function cutRatio(rows, logWeights, cut) {
  const sum = (states, term) => states.reduce((total, state) => total + term(state), 0);
  const weight = (state) => Math.exp(logWeights[state]);
  const rest = range(rows.length).filter((state) => !cut.includes(state));
  const flow = sum(cut, (from) => weight(from) * sum(rest, (to) => rows[from][to]));
  return Math.log10(flow / Math.min(sum(cut, weight), sum(rest, weight)));
}

test("classes and periods agree with powers of the matrix", () => {
  const size = 7;
  const targets = fc.uniqueArray(fc.nat(size - 1), { minLength: 1, maxLength: 2 });
  const agrees = (moves) => {
    const rows = moves.map((row) => range(size, (to) => (row.includes(to) ? 1 / row.length : 0)));
    const powers = range(3 * size, (steps) => new Matrix(rows).mpow(steps));
    const leads = (from, to) => powers.some((power) => power.get(from, to) > 0);
    const classes = communicatingClasses(chainFromRows(rows));
    expect(classes.flatMap(({ states }) => states).toSorted()).toEqual(range(size));
    for (const { states, closed, period } of classes) {
      const ahead = range(size).filter((to) => leads(states[0], to));
      expect(states).toEqual(ahead.filter((to) => leads(to, states[0])));
      expect(closed).toBe(ahead.length === states.length);
      const returns = range(3 * size).filter((steps) => powers[steps].get(states[0], states[0]) > 0);
      expect(period).toBe(returns.reduce(divisor) || null);
    }
  };
  fc.assert(fc.property(fc.array(targets, { minLength: size, maxLength: size }), agrees), { seed: 1 });
});

test("a long cycle does not overflow the stack", () => {
  const [only] = communicatingClasses(chainOf(100_000, (state) => [[(state + 1) % 100_000, 1]]));
  expect(only.period).toBe(100_000);
});

test("detailed balance is found, and one rate off by a millionth breaks it", () => {
  const { rows, logWeights } = randomReversible(20, 1, 3);
  const chain = chainFromRows(rows);
  const logLaw = reversibleLogLaw(chain);
  expect(logLaw[3] - logLaw[11]).toBeCloseTo(logWeights[3] - logWeights[11], 12);
  chain.rates[50] *= 1 + 1e-6;
  expect(reversibleLogLaw(chain)).toBeUndefined();
  expect(reversibleLogLaw(chainOf(3, (state) => [[(state + 1) % 3, 1]]))).toBeUndefined();
});

test("the reversibilised chain keeps the law", () => {
  const chain = chainFromRows(randomRows(12, 0.2, 4));
  const logLaw = logStationaryLaw(chain);
  expect(reversibleLogLaw(reversibilise(chain, logLaw))[5]).toBeCloseTo(logLaw[5], 12);
});

test("the best prefix cut is the least of the direct sums", () => {
  const { rows, logWeights } = randomReversible(37, 0.2, 5);
  const order = range(37, (index) => (index * 10) % 37);
  const ratios = range(36, (last) => cutRatio(rows, logWeights, order.slice(0, last + 1)));
  const { log10Conductance, count } = bestPrefixCut(chainFromRows(rows), logWeights, Int32Array.from(order));
  expect(log10Conductance).toBeCloseTo(Math.min(...ratios), 12);
  expect(count).toBe(ratios.indexOf(Math.min(...ratios)) + 1);
});

test("prefix cuts work where the weights underflow", () => {
  const { chain, logWeights } = biasedWalk(3000, 0.05, 0.5);
  expect(bestPrefixCut(chain, logWeights).log10Conductance).toBeCloseTo(Math.log10(0.45), 9);
});

test("a tiny chain's conductance is the least over all cuts", () => {
  const { rows, logWeights } = randomReversible(9, 0.4, 6);
  const cuts = range(2 ** 9 - 2, (index) => range(9).filter((state) => ((index + 1) >> state) & 1));
  const { log10Conductance, cut, kind } = conductance(chainFromRows(rows), logWeights);
  expect(kind).toBe("exact");
  expect(log10Conductance).toBeCloseTo(Math.min(...cuts.map((each) => cutRatio(rows, logWeights, each))), 12);
  expect(log10Conductance).toBeCloseTo(cutRatio(rows, logWeights, cut), 12);
});

test("the best level set cuts a double well at its ridge, and Cheeger's inequality holds", () => {
  const { chain, logWeights } = doubleWell(100, 40, 10);
  const { log10Conductance, cut, kind, log10CutMass } = conductance(chain, logWeights);
  expect(kind).toBe("upper bound");
  // The ridge is two columns of equal height, so cuts that split only those columns tie.
  expect(Math.abs(cut.length - 200)).toBeLessThanOrEqual(10);
  expect(10 ** log10CutMass).toBeCloseTo(0.5, 10);
  const { log10Lower, log10Upper } = cheegerBounds(log10Conductance);
  const { log10Gap } = spectralGap(chain, logWeights);
  expect(log10Lower).toBeLessThan(log10Gap);
  expect(log10Upper - log10Gap).toBeGreaterThan(0);
  expect(log10Upper - log10Gap).toBeLessThan(1);
});
