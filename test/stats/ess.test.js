import erfcinv from "@stdlib/math-base-special-erfcinv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { essBulk, essMean, essTail, mcseMean, rankRhat } from "../../dist/index.js";
import { allLagProducts } from "../../dist/stats/all-lags.js";
import { Autocovariance } from "../../dist/stats/autocovariance.js";
import { upperQuantile } from "../../dist/stats/normal-quantile.js";
import { RankedDraws } from "../../dist/stats/ranked-draws.js";
import { roomToSort, sortWithOrigins } from "../../dist/stats/sort.js";
import { studentWidening } from "../../dist/stats/student.js";
import { autoregressive } from "../support/series.js";

const mapped = (chains, change) =>
  chains.map((chain, index) => chain.map((value, draw) => change(value, index, draw)));
const average = (values) => values.reduce((sum, value) => sum + value) / values.length;
const variance = (values) =>
  (average(values.map((value) => (value - average(values)) ** 2)) * values.length) / (values.length - 1);
const joined = (chains) => chains.flatMap((chain) => [...chain]);
const blomScore = (rank, count) => -Math.SQRT2 * erfcinv((2 * (rank - 0.375)) / (count + 0.25));

function rhatByDefinition(chains) {
  const length = chains[0].length >> 1;
  const sorted = joined(chains).sort((first, second) => first - second);
  const median = (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
  const rhatOf = (draws) => {
    const halves = draws.flatMap((chain) => [[...chain.slice(0, length)], [...chain.slice(-length)]]);
    const all = halves.flat();
    const rankOf = (value) => all.reduce((rank, other) => rank + (Math.sign(value - other) + 1) / 2, 0.5);
    const scores = halves.map((half) => half.map((value) => blomScore(rankOf(value), all.length)));
    return Math.sqrt(1 - 1 / length + variance(scores.map(average)) / average(scores.map(variance)));
  };
  return Math.max(rhatOf(chains), rhatOf(mapped(chains, (value) => Math.abs(value - median))));
}

describe("ranks", () => {
  test("the sort agrees with the built-in one on ties and on values of any size", () => {
    const value = fc.oneof(
      fc.double({ min: -1e300, max: 1e300, noNaN: true }),
      fc.integer({ min: 0, max: 3 }),
    );
    const property = fc.property(fc.array(value, { minLength: 2, maxLength: 400, size: "max" }), (list) => {
      const values = Float64Array.from(list, (item) => item + 0);
      const sorted = roomToSort(values.length);
      sortWithOrigins([values.subarray(0, 3), values.subarray(3)], sorted);
      expect(sorted.values).toEqual(values.toSorted());
      expect(Float64Array.from(sorted.origins, (origin) => values[origin])).toEqual(sorted.values);
      expect(new Set(sorted.origins).size).toBe(values.length);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test("a long heavy-tailed chain gets the exact normal scores", () => {
    const [chain] = mapped(autoregressive({ chains: 1, length: 150_000 }), (value) => Math.exp(10 * value));
    const scores = joined(RankedDraws.of([chain]).bulk());
    const order = [...chain.keys()].sort((first, second) => chain[first] - chain[second]);
    const errors = order.map((draw, rank) => Math.abs(scores[draw] - blomScore(rank + 1, chain.length)));
    expect(errors.reduce((worst, error) => Math.max(worst, error))).toBeLessThan(1e-10);
  });

  test.each([
    ["distinct draws", 100, (value) => value],
    ["an odd length", 101, (value, chain) => value * (1 + chain)],
    ["many ties", 75, (value, chain) => Math.round(value * (1 + chain))],
  ])("R-hat follows its definition with %s", (_, length, change) => {
    const chains = mapped(autoregressive({ chains: 3, length, correlation: 0.5 }), change);
    expect(rankRhat(chains)).toBeCloseTo(rhatByDefinition(chains), 10);
  });
});

describe("effective sample size", () => {
  test("direct sums and the transform both give the autocovariance", () => {
    const chains = autoregressive({ chains: 2, length: 2501, correlation: 0.99 });
    const covariance = new Autocovariance(chains, Float64Array.from(chains, average), allLagProducts);
    const blocks = chains.map((chain) => chain.subarray(0, 1024));
    const direct = new Autocovariance(blocks, Float64Array.from(blocks, average));
    for (const [subject, pairs] of [
      [covariance, [0, 1, 15, 16, 17, 100, 270, 700, 1249]],
      [direct, [0, 270, 511]],
    ]) {
      for (const pair of pairs)
        expect(subject.ofPair(pair)).toBeCloseTo(subject.at(2 * pair) + subject.at(2 * pair + 1), 11);
    }
  });

  test("normal quantiles agree with the inverse error function", () => {
    for (let tail = 0.5; tail > 1e-12; tail *= 0.9)
      expect(upperQuantile(tail)).toBeCloseTo(Math.SQRT2 * erfcinv(2 * tail), 12);
  });

  test.each([-0.3, 0, 0.9])("matches AR(1) theory at correlation %s", (correlation) => {
    const chains = autoregressive({ length: 25_000, correlation });
    const exact = (1e5 * (1 - correlation)) / (1 + correlation);
    // Sokal's error for a window of about five correlation times.
    const tolerance = 4 * Math.sqrt(20 / Math.min(exact, 1e5));
    for (const size of [essBulk(chains), essMean(chains), mcseMean(chains) ** -2]) {
      expect(Math.abs(size / exact - 1)).toBeLessThan(tolerance);
    }
  });

  test("two standard errors cover the truth 95% of the time, and no more often", () => {
    const runs = Array.from({ length: 400 }, (_, seed) => autoregressive({ seed, correlation: 0.7 }));
    const covered = runs.filter((chains) => Math.abs(average(chains.map(average))) < 2 * mcseMean(chains));
    expect(Math.abs(covered.length / 400 - 0.9545)).toBeLessThan(4 * Math.sqrt((0.9545 * 0.0455) / 400));
  });

  test("the error bar includes a small slow mode under a large fast one", () => {
    const [length, correlation, slowVariance] = [100_000, 0.999, 0.002];
    const slow = autoregressive({ seed: 2, length, correlation });
    const chains = mapped(
      autoregressive({ length }),
      (fast, chain, draw) => fast + Math.sqrt(slowVariance) * slow[chain][draw],
    );
    const exact = Math.sqrt((1 + (slowVariance * (1 + correlation)) / (1 - correlation)) / (4 * length));
    expect(essMean(chains) ** -0.5).toBeLessThan(0.6 * exact);
    // The slow mode has 200 effective draws, so its error is known to about a tenth.
    expect(Math.abs(mcseMean(chains) / exact - 1)).toBeLessThan(0.35);
  });

  test("the tail size of a variable that is often at its maximum is defined", () => {
    const chains = mapped(autoregressive(), (value) => Number(value > 0));
    expect(essTail(chains)).toBeCloseTo(essMean(chains), 6);
  });

  test.each([essBulk, essTail, essMean, mcseMean, rankRhat])("%o is NaN where undefined", (statistic) => {
    const withValue = (bad) => mapped(autoregressive(), (value, _, draw) => (draw === 3 ? bad : value));
    const constant = mapped(autoregressive(), () => 0.1);
    for (const chains of [
      constant,
      withValue(Number.NaN),
      withValue(Infinity),
      [],
      [Float64Array.of(1, 2)],
    ]) {
      expect(statistic(chains)).toBeNaN();
    }
    expect(() => statistic([new Float64Array(8), new Float64Array(9)])).toThrow("equal length");
  });
});

test("Student widening matches closed forms and tends to 1", () => {
  const coverage = 0.9544997361036416;
  expect(studentWidening(1)).toBeCloseTo(Math.tan((Math.PI * coverage) / 2) / 2, 6);
  expect(studentWidening(2)).toBeCloseTo(coverage / Math.sqrt(2 * (1 - coverage ** 2)), 6);
  const widenings = [1, 1.5, 2, 2.5, 7.3, 100, 1e5, 1e7, Infinity].map(studentWidening);
  expect(widenings).toEqual(widenings.toSorted((first, second) => second - first));
  expect(studentWidening(1000)).toBeCloseTo(1 + 1.25e-3, 5);
  expect(() => studentWidening(0.5)).toThrow("degrees of freedom");
});
