import { sample, target } from "equienergy";
import { describe, expect, test } from "vitest";
import { normal } from "../../dist/core/normal.js";
import { Random, seededWords } from "../../dist/core/random.js";
import { FIRST_MODE, FittedKernel } from "../../dist/samplers/fitted/kernel.js";
import { Mixture } from "../../dist/samplers/fitted/mixture.js";
import { emptyBlockSums } from "../../dist/stats/block-sums.js";
import { momentsOf } from "../../dist/stats/moments.js";
import kou from "../../examples/kou-mixture.js";
import { expectCalibrated } from "../support/coverage.js";
import { expectAgreement } from "../support/exact-chains.js";
import {
  banana,
  box,
  funnel,
  heavyTails,
  logNormal,
  normalMixture,
  randomParts,
} from "../support/targets.js";

const LADDERS = ["parallel-tempering", "simulated-tempering", "equi-energy", "equi-energy-swap"];

async function expectRight(definition, { logZ, ...means }, options = {}) {
  const result = await sample(target(definition), { sweeps: 4000, seed: 1, ...options });
  expect(result.verdict.status, result.verdict.reason).toBe("mixed");
  expect(result.verdict.reason).toMatch(/mode that was never seen/);
  for (const [name, truth] of Object.entries(means)) expectAgreement(result.estimates[name], truth);
  if (logZ !== undefined) expectAgreement({ mean: result.logZ.value, mcse: result.logZ.error }, logZ);
  return result;
}

function expectMean(values, truth) {
  const { mean, variance } = momentsOf(Float64Array.from(values));
  expectAgreement({ mean, mcse: Math.sqrt(variance / values.length) }, truth);
}

test("normal draws have the right moments and tails", () => {
  const random = new Random(seededWords(1));
  const values = Float64Array.from({ length: 1e6 }, () => normal(random));
  for (const [power, moment] of [
    [1, 0],
    [2, 1],
    [4, 3],
  ])
    expectMean(
      values.map((value) => value ** power),
      moment,
    );
  expectMean(
    values.map((value) => Math.abs(value) > 3.5),
    4.6525816e-4,
  );
});

describe.each(["auto", ...LADDERS])("%s", (sampler) => {
  test("takes a likelihood that vanishes on half of the prior", () =>
    expectRight(
      { dimension: 1, logLikelihood: ([x]) => (x > 0 ? 0 : -Infinity), prior: box(1, 1) },
      { logZ: -Math.LN2, x0: 0.5 },
      { sampler },
    ));

  test("finds the evidence of a normal likelihood", () =>
    expectRight(
      { dimension: 1, logLikelihood: ([x]) => (-x * x) / 2, prior: box(1) },
      { logZ: -2.076794, energy: 0.5 },
      { sampler },
    ));

  test("weighs a narrow and a wide mode from a start in one, with no prior", () => {
    const parts = [
      { weight: 0.3, mean: [-5], deviation: 0.1 },
      { weight: 0.7, mean: [6], deviation: 2 },
    ];
    return expectRight(
      { ...normalMixture(parts), initial: [6] },
      { logZ: 0, mode0: 0.3 },
      { sampler, start: "initial", sweeps: 15_000 },
    );
  });

  test("has honest error bars on a mixture", () => {
    const parts = [
      { weight: 0.3, mean: [-2], deviation: 0.6 },
      { weight: 0.7, mean: [2], deviation: 1 },
    ];
    const logDensity = ([x]) =>
      Math.log(
        parts.reduce(
          (sum, part) => sum + part.weight * Math.exp(logNormal(x, part.mean[0], part.deviation)),
          0,
        ),
      );
    return expectCalibrated(
      target({ dimension: 1, logDensity, bounds: [[-9, 9]] }),
      { sampler, sweeps: 2500 },
      { x0: 0.8, logZ: 0 },
      8,
    );
  });
});

describe.each(["auto", "metropolis"])("%s learns", (sampler) => {
  test("scales of 1e-4 and 1e4", () =>
    expectRight(
      { dimension: 2, logDensity: ([x, y]) => logNormal(x, 3e-4, 1e-4) + logNormal(y, 2e4, 1e4) },
      { x0: 3e-4, x1: 2e4 },
      { sampler },
    ));

  test("a correlation of 0.999", () =>
    expectRight(
      { dimension: 2, logDensity: ([x, y]) => logNormal(x, 1, 1) + logNormal(y, 0.999 * x, 0.0447) },
      { x0: 1, x1: 0.999 },
      { sampler },
    ));
});

test("metropolis samples a correlated normal in six dimensions, where it steps along columns", () => {
  const logDensity = (x) =>
    x.reduce((sum, value, axis) => sum + logNormal(value, 0.8 * (x[axis - 1] ?? 1), 1), 0);
  const observables = { square: (x) => (x[5] - 0.8 * x[4]) ** 2 };
  return expectRight(
    { dimension: 6, logDensity, observables },
    { x0: 0.8, x5: 0.8 ** 6, square: 1 },
    { sampler: "metropolis", sweeps: 10_000 },
  );
});

describe("auto", () => {
  test("finds all of Kou's mixture from the unit square", () =>
    expectRight(kou, { logZ: 0, x0: 4.478, x1: 4.905 }, { sweeps: 8192, start: "initial" }));

  test("reports each mode of an unequal mixture in four dimensions", async () => {
    const parts = randomParts(4, 3, 5).sort((first, second) => second.weight - first.weight);
    const { logDensity } = normalMixture(parts);
    const { modes } = await expectRight(
      { dimension: 4, logLikelihood: logDensity, prior: box(4) },
      { logZ: -4 * Math.log(20) },
      { sweeps: 8000 },
    );
    expect(modes).toHaveLength(3);
    modes.forEach(({ weight, error, centre }, index) => {
      expectAgreement({ mean: weight, mcse: error }, parts[index].weight);
      expect(Math.hypot(...centre.map((value, axis) => value - parts[index].mean[axis]))).toBeLessThan(
        parts[index].deviation,
      );
    });
  });

  test("does not vouch for a search that could have missed a narrow mode", async () => {
    const { logDensity } = normalMixture(randomParts(9, 3, 1));
    const { verdict } = await sample(target({ dimension: 9, logLikelihood: logDensity, prior: box(9) }), {
      sweeps: 4096,
      seed: 3,
    });
    expect(verdict).toEqual({ status: "undecided", reason: expect.stringMatching(/missed a narrow one/) });
  });

  test("but does for twin modes", () => {
    const { logDensity } = normalMixture(
      randomParts(7, 2, 1, [0.5, 0.5]).map((part) => ({ ...part, weight: 0.5 })),
    );
    return expectRight(
      { dimension: 7, logLikelihood: logDensity, prior: box(7) },
      { logZ: -7 * Math.log(20) },
    );
  });

  test.each([
    ["a banana", banana, { x0: 0, x1: 0 }],
    ["a funnel", (x) => funnel(x, 1), { x0: 0 }],
    ["heavy tails", heavyTails, { x1: 0 }],
  ])("takes %s", (_name, logDensity, means) =>
    expectRight({ dimension: 2, logDensity }, { logZ: 0, ...means }, { sweeps: 15_000 }),
  );

  test("takes names, bounds, a beta and other priors", async () => {
    const exponential = { dimension: 1, names: ["wait"], bounds: [[0, Infinity]], logDensity: ([x]) => -x };
    const { marginals } = await expectRight(exponential, { wait: 0.5, logZ: -Math.LN2 }, { beta: 2 });
    expect(Math.abs(marginals.wait.quantiles[0.5] - Math.LN2 / 2)).toBeLessThan((4 * 0.5) / Math.sqrt(4000));

    const observed = { dimension: 1, logLikelihood: ([x], datum) => logNormal(datum, x, 1), data: 3 };
    const truth = { x0: 2.4, logZ: logNormal(3, 0, Math.sqrt(5)) };
    await expectRight({ ...observed, prior: { normal: [[0, 2]] } }, truth);
    const prior = { logDensity: ([x]) => logNormal(x, 0, 2), draw: (random) => [2 * random.normal()] };
    await expectRight({ ...observed, prior }, truth, { sampler: "parallel-tempering" });
  });
});

test("metropolis notices that its chains sit in different modes", async () => {
  const { verdict } = await sample(target(kou), {
    sampler: "metropolis",
    sweeps: 2000,
    seed: 1,
    start: "initial",
  });
  expect(verdict.status).not.toBe("mixed");
});

test("metropolis is called trapped when all its chains fall into the lighter of two modes", async () => {
  const parts = [
    { weight: 0.3, mean: [-10], deviation: 0.1 },
    { weight: 0.7, mean: [10], deviation: 2 },
  ];
  const model = target({ ...normalMixture(parts), initial: [-10] });
  const { verdict } = await sample(model, { sampler: "metropolis", sweeps: 6000, seed: 1 });
  expect(verdict).toEqual({ status: "trapped", reason: expect.stringMatching(/modes that a search found/) });
});

describe.each([1, 2, 3, 4])("a badly fitted mixture in %i dimensions", (dimension) => {
  const model = target({
    dimension,
    logLikelihood: (x) => x.reduce((sum, value) => sum + logNormal(value, 0, 1), 0),
    prior: box(dimension, 8),
  });
  const bump = (logMass, centre, width) => ({
    logMass,
    mean: new Float64Array(dimension).fill(centre),
    factor: Float64Array.from({ length: dimension ** 2 }, (_, entry) =>
      entry % (dimension + 1) === 0 ? width : 0.2 * (entry === dimension),
    ),
  });
  const mixture = new Mixture([bump(0, -0.5, 0.6), bump(-1, 1, 1.5)], model.reference);
  const random = new Random(seededWords(dimension));
  const point = model.emptyPoint();

  test("draws from the density that it states", () => {
    const terms = new Float64Array(3);
    const weights = Array.from({ length: 40_000 }, () => {
      mixture.draw(point, random);
      model.evaluate(point, true);
      return Math.exp(model.logTarget(point, 1) - mixture.logUnit) / mixture.density(point, terms);
    });
    expectMean(weights, 16 ** -dimension);
  });

  test("still leaves exact draws exact", () => {
    const kernel = new FittedKernel(model, 1, mixture, 0.6, []);
    const ends = Array.from({ length: 20_000 }, () => {
      for (let axis = 0; axis < dimension; axis++) point[axis] = normal(random);
      model.evaluate(point, true);
      kernel.load(point);
      const sums = emptyBlockSums(FIRST_MODE);
      for (let step = 0; step < 4; step++) kernel.step(sums, random);
      return kernel.point[0];
    });
    expectMean(ends, 0);
    expectMean(
      ends.map((value) => value ** 2),
      1,
    );
  });
});
