import { sample, target } from "equienergy";
import { expect, test } from "vitest";
import { logGamma } from "../../dist/core/gamma.js";
import { Random, seededWords } from "../../dist/core/random.js";
import { momentsOf } from "../../dist/stats/moments.js";
import { expectAgreement } from "../support/exact-chains.js";
import { logEvidence, mixtureModel } from "../support/normal-mixture-model.js";

test("logGamma agrees with factorials and with the root of pi", () => {
  expect(logGamma(0.5)).toBeCloseTo(Math.log(Math.PI) / 2, 11);
  expect(logGamma(11)).toBeCloseTo(Math.log(3_628_800), 11);
});

test.each([
  [{ uniform: [1, 4] }, 2.5],
  [{ normal: [1, 0.5] }, 1],
  [{ logNormal: [0.2, 0.4] }, Math.exp(0.28)],
  [{ halfNormal: 2 }, Math.sqrt(8 / Math.PI)],
  [{ gamma: [0.7, 2] }, 0.35],
  [{ gamma: [5, 2] }, 2.5],
  [{ dirichlet: [2, 6] }, 0.25],
])("the law %j is normalised, and its density and draws have its mean", (law, truth) => {
  const { reference } = target({ dimension: 1, logLikelihood: () => 0, prior: [law] });
  const point = new Float64Array(1);
  // Steps in the cube root tame a pole at 0.
  const step = 1e-4;
  let [mass, moment] = [0, 0];
  for (let root = -2 + step / 2; root < 3; root += step) {
    point[0] = root ** 3;
    const weight = Math.exp(reference.logDensity(point)) * 3 * root ** 2 * step;
    mass += weight;
    moment += weight * point[0];
  }
  expect(mass).toBeCloseTo(1, 3);
  expect(moment).toBeCloseTo(truth, 2);

  const random = new Random(seededWords(1));
  const draws = new Float64Array(20_000).map(() => {
    reference.draw(point, random);
    return point[0];
  });
  const { mean, variance } = momentsOf(draws);
  expectAgreement({ mean, mcse: Math.sqrt(variance / draws.length) }, truth);
});

test("the evidence of a mixture is the sum over all allocations", async () => {
  const values = [-4.3, -3.6, -4.1, -3.2, 3.1, 4.2, 3.8, 4.6];
  const { logZ, verdict } = await sample(target(mixtureModel(2, values)), { sweeps: 6000, seed: 1 });
  expect(verdict.status, verdict.reason).toBe("mixed");
  expectAgreement({ mean: logZ.value, mcse: logZ.error }, logEvidence(2, values));
});
