import { exact, potts, sample } from "equienergy";
import { describe, expect, test } from "vitest";
import { expectAgreement } from "../support/exact-chains.js";

const SAMPLERS = [
  { sampler: "metropolis" },
  { sampler: "glauber" },
  { sampler: "multicanonical" },
  { sampler: "direct" },
  { sampler: "auto" },
  { sampler: "ebbers-lowe", sweeps: 5000 },
  { sampler: "ebbers-lowe", archive: "full" },
  { sampler: "ebbers-lowe", archive: "full", memory: "distinct", levels: 3 },
];

describe.each([
  { q: 3, n: 1, beta: 2.9 },
  { q: 3, n: 13, beta: 2.9 },
  { q: 2, n: 4, beta: 0 },
  { q: 3, n: 8, beta: 50 },
  { q: 5, n: 9, beta: 3.7 },
])("q = $q, N = $n, β = $beta", ({ q, n, beta }) => {
  const model = potts({ q, n });
  const truth = exact(model, { beta });

  test.each(SAMPLERS)("%j agrees with the exact law", async (options) => {
    const { estimates, verdict, histogram } = await sample(model, {
      beta,
      sweeps: 1500,
      seed: 2,
      threads: 1,
      ...options,
    });
    expect(verdict.status, verdict.reason).toBe("mixed");
    expectAgreement(estimates.energy, truth.meanEnergy);
    expectAgreement(estimates.largestShare, truth.meanLargestShare);
    const { ess } = estimates.largestShare;
    histogram.exact.forEach((mass, bin) => {
      expect(Math.abs(histogram.sampled[bin] - mass)).toBeLessThanOrEqual(
        4 * Math.sqrt(mass / ess || 0) + 1e-9,
      );
    });
  });
});

test.each(["disordered", "ordered"])("multicanonical weighs both phases from the %s start", async (start) => {
  const model = potts({ q: 10, n: 60 });
  const beta = 4.95;
  // Without these, the sampler has no way to the density of states but its own.
  const blind = Object.create(model, { exact: {}, direct: {}, classes: {} });
  const { estimates, verdict, details } = await sample(blind, {
    beta,
    start,
    sampler: "multicanonical",
    sweeps: 5e4,
    seed: 1,
    threads: 1,
  });
  expect(verdict.status, verdict.reason).toBe("mixed");
  expect(details.roundTrips).toBeGreaterThan(100);
  expectAgreement(estimates.largestShare, exact(model, { beta }).meanLargestShare);
});

test("the paper's chain counts its steps, and half of them as updates", async () => {
  const options = { beta: 1, sampler: "ebbers-lowe", levels: 4, sweeps: 256, chains: 2, seed: 1 };
  const growing = await sample(potts({ q: 3, n: 10 }), options);
  const full = await sample(potts({ q: 3, n: 10 }), { ...options, archive: "full" });
  const steps = 2 * (256 + 64) * (2 * 10 * 5);
  expect([growing.steps, full.steps]).toEqual([steps, steps]);
  expect(Math.abs(growing.updates - steps / 2)).toBeLessThan(4 * Math.sqrt(steps / 4));
  expect(Math.abs(full.updates - steps / 10)).toBeLessThan(4 * Math.sqrt(steps / 10));
});

test("auto falls back on a pilot run where direct draws are not on offer", async () => {
  const choiceAt = async (beta) => {
    const model = Object.create(potts({ q: 10, n: 200 }), { direct: {} });
    return (await sample(model, { beta, sweeps: 500, seed: 1, threads: 1 })).choice.sampler;
  };
  expect([await choiceAt(2), await choiceAt(4.95)]).toEqual(["metropolis", "multicanonical"]);
});
