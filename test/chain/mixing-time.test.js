import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { normalise } from "../../dist/core/log-space.js";
import {
  logLeastMass,
  mixingTime,
  mixingTimeBounds,
  spectralGap,
  worstMixingTime,
} from "../../dist/exact/chain/index.js";
import { mixByLeaping } from "../../dist/exact/chain/leaping.js";
import { mixByStepping } from "../../dist/exact/chain/stepping.js";
import { biasedWalk, chainFromRows, doubleWell } from "../support/chains.js";
import { randomReversible } from "../support/dense.js";

test.each([
  [5, 0.5],
  [30, 0.05],
  [43, 0],
])("mixing times of %i states agree with dense powers", (size, density) => {
  const { rows, logWeights } = randomReversible(size, density, size);
  const chain = chainFromRows(rows);
  const total = logWeights.reduce((sum, logWeight) => sum + Math.exp(logWeight), 0);
  const distances = (steps) =>
    new Matrix(rows)
      .mpow(steps)
      .to2DArray()
      .map(
        (row) =>
          row.reduce((sum, mass, to) => sum + Math.abs(mass - Math.exp(logWeights[to]) / total), 0) / 2,
      );

  const { mixingSteps, curve } = mixingTime(chain, logWeights, 2);
  expect(distances(mixingSteps)[2]).toBeLessThanOrEqual(0.25);
  expect(distances(mixingSteps - 1)[2]).toBeGreaterThan(0.25);
  const { step, distance } = curve[curve.length >> 1];
  expect(distance).toBeCloseTo(distances(step)[2], 9);

  const worst = worstMixingTime(chain, logWeights).mixingSteps;
  expect(Math.max(...distances(worst))).toBeLessThanOrEqual(0.25);
  expect(Math.max(...distances(worst - 1))).toBeGreaterThan(0.25);
});

test.each([1e-20, 1e-130])("two states that flip with probability %f mix after ln 2 / gap steps", (flip) => {
  const { mixingSteps } = mixingTime(
    chainFromRows([
      [1, flip],
      [flip, 1],
    ]),
    new Float64Array(2),
    0,
  );
  expect((mixingSteps * 2 * flip) / Math.LN2).toBeCloseTo(1, 10);
});

test("a deep double well mixes at the pace of its gap, within the bounds that follow from it", () => {
  const { chain, logWeights, origin, gap } = doubleWell(60, 30, 3);
  const { mixingSteps } = mixingTime(chain, logWeights, origin);
  expect((mixingSteps * gap) / Math.LN2).toBeCloseTo(1, 9);
  const { log10Lower, log10Upper } = mixingTimeBounds(
    spectralGap(chain, logWeights).log10Gap,
    logLeastMass(logWeights),
  );
  expect(log10Lower).toBeCloseTo(Math.log10(mixingSteps), 9);
  expect(log10Upper).toBeGreaterThan(log10Lower + 1);
});

test("a large slow chain is refused with its size and the limit", () => {
  const { chain, logWeights } = biasedWalk(2000, 0.25, 0.25);
  expect(() => mixingTime(chain, logWeights, 0, { budget: 1e6 })).toThrow(
    /after 125 steps, the limit for 2,000 states/,
  );
  expect(() => worstMixingTime(chain, logWeights)).toThrow(/limited to 1,000 states/);
});

test.each([
  ["drifts away from a start of mass 1e-190", 0.3, 0.2, 1100],
  ["all but oscillates", 0.499, 0.5, 150],
])("leaps find the very step of a walk that %s", (_, up, down, size) => {
  const { chain, logWeights } = biasedWalk(size, up, down);
  const [law, start] = [normalise(logWeights), new Float64Array(size).fill(1, 0, 1)];
  const leaped = mixByLeaping(chain, law, start, 1e5);
  const stepped = mixByStepping(chain, law, start, 1e5);
  expect(leaped.mixingSteps).toBe(stepped.mixingSteps);
  expect(leaped.curve.at(-1).distance).toBeCloseTo(stepped.curve.at(-1).distance, 9);
});

test("leaps reach a mixing time that is longer than their budget of products", () => {
  const { chain, logWeights } = biasedWalk(300, 0.25, 0.25);
  const start = new Float64Array(300).fill(1, 0, 1);
  const { mixingSteps } = mixingTime(chain, logWeights, 0);
  expect(mixingSteps).toBeGreaterThan(30_000);
  expect(mixByLeaping(chain, normalise(logWeights), start, 8000).mixingSteps).toBe(mixingSteps);
  expect(mixByLeaping(chain, normalise(logWeights), start, 2000)).toBeLessThan(mixingSteps);
});
