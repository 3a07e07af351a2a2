import { beg, exact, ising, knapsack, potts, sample, target } from "equienergy";
import { describe, expect, test } from "vitest";
import { expectCalibrated } from "../support/coverage.js";
import { expectAgreement } from "../support/exact-chains.js";

const run = (size, options) =>
  sample(potts(size), { sampler: "metropolis", sweeps: 2000, seed: 1, threads: 1, ...options });

describe("on an easy case", () => {
  const model = potts({ q: 3, n: 12 });
  const truths = { largestShare: exact(model, { beta: 2 }).meanLargestShare };

  test.each([
    { sampler: "metropolis", sweeps: 1000, chains: 4, start: "ordered" },
    { sampler: "multicanonical", sweeps: 1500, chains: 4 },
  ])("error bars are calibrated for %j", (options) =>
    expectCalibrated(model, { beta: 2, ...options }, truths),
  );

  test("and for chains with archives", () =>
    expectCalibrated(model, { beta: 2, sampler: "ebbers-lowe", levels: 4, sweeps: 2500 }, truths, 10));
});

describe("between the spinodals", () => {
  const size = { q: 10, n: 300 };

  test("a run in the wrong phase passes R-hat and ESS, and is still called trapped", async () => {
    const { estimates, verdict } = await run(size, { beta: 5.2, start: "disordered" });
    expect(estimates.largestShare.rhat).toBeLessThan(1.01);
    expect(estimates.largestShare.ess).toBeGreaterThan(400);
    expect(verdict).toEqual({ status: "trapped", reason: expect.stringMatching(/no chain reached.*100%/) });
  });

  test.each([
    { start: "disordered" },
    { start: "ordered" },
    {},
    { chains: 1, sweeps: 8000 },
    { sampler: "glauber", chains: 2 },
  ])("without the exact law, %j is called trapped", async (options) => {
    const { verdict, exact: law } = await run(size, { beta: 5.2, exactCheck: false, ...options });
    expect(law).toBeUndefined();
    expect(verdict).toEqual({ status: "trapped", reason: expect.stringMatching(/stay apart/) });
  });

  test("the paper's sampler is not called mixed, even with a full archive and no exact law", async () => {
    const options = {
      beta: 6,
      sampler: "ebbers-lowe",
      archive: "full",
      start: "disordered",
      exactCheck: false,
    };
    const { verdict } = await run({ q: 12, n: 70 }, { ...options, sweeps: 300 });
    expect(verdict.status).not.toBe("mixed");
  });

  test("a phase that stays apart is harmless if the exact law gives it no mass", async () => {
    const { verdict } = await run(size, { beta: 5.5, start: "ordered", sweeps: 8000 });
    expect(verdict).toEqual({
      status: "mixed",
      reason: expect.stringMatching(/disordered phase.*negligible/),
    });
  });

  test("chains that all leave a minor phase for good agree, are wrong, and are not called mixed", async () => {
    const options = { beta: 5.2, chains: 4, sweeps: 4e4, exactCheck: false };
    const truth = exact(potts({ q: 10, n: 80 }), { beta: 5.2 }).meanLargestShare;
    let lingered = 0;
    for (let seed = 1; seed <= 6; seed++) {
      const { verdict, estimates } = await run({ q: 10, n: 80 }, { ...options, seed });
      if (verdict.status === "mixed") expectAgreement(estimates.largestShare, truth);
      if (verdict.reason.includes("lingered")) lingered++;
    }
    expect(lingered).toBeGreaterThan(0);
  });
});

test("domains that coarsen after a quench raise no alarm", async () => {
  for (const seed of [1, 2, 3]) {
    const { verdict } = await run({ q: 3, lattice: [12, 12] }, { beta: 1.5, sweeps: 1000, seed });
    expect(verdict.status, verdict.reason).toBe("mixed");
  }
});

test("a plain relaxation from a far start raises no alarm", async () => {
  for (const beta of [1, 4]) {
    const { verdict } = await run({ q: 3, n: 3000 }, { beta, exactCheck: false });
    expect(verdict.status, verdict.reason).toBe("mixed");
  }
});

test.each([
  [{ sweeps: 1 }, /too few draws/],
  [{ sweeps: 30 }, /ESS of \w+ is \d+, below 400/],
  [{ sampler: "ebbers-lowe", chains: 1, levels: 2 }, /own archive/],
  [{ beta: 60, exactCheck: false }, /never changed/],
])("%j is undecided, with a reason", async (options, reason) => {
  const { verdict } = await run({ q: 3, n: 20 }, { beta: 2, ...options });
  expect(verdict).toEqual({ status: "undecided", reason: expect.stringMatching(reason) });
});

describe("a frozen run", () => {
  test.each(["parallel-tempering", "multicanonical"])(
    "is confirmed by the other states that %s saw",
    async (sampler) => {
      const { verdict } = await run({ q: 3, n: 6 }, { sampler, beta: 60, exactCheck: false });
      expect(verdict).toEqual({ status: "mixed", reason: expect.stringMatching(/weigh next to nothing/) });
    },
  );

  test("is not, if they would move a mean", async () => {
    const options = { sampler: "parallel-tempering", beta: 19, sweeps: 500, exactCheck: false };
    const { verdict } = await run({ q: 3, n: 6 }, options);
    expect(verdict).toEqual({ status: "undecided", reason: expect.stringMatching(/never changed/) });
  });

  test("nor if no rung moves at all", async () => {
    const stuck = target({ initial: 0, energy: () => 1, move: () => null });
    const options = { sampler: "parallel-tempering", betas: [0], sweeps: 200, seed: 1, threads: 1 };
    const { verdict } = await sample(stuck, options);
    expect(verdict).toEqual({ status: "undecided", reason: expect.stringMatching(/never changed/) });
  });

  test("at an energy of 0 agrees with an exact mean of 1e-30", async () => {
    const options = { sampler: "metropolis", beta: 80, sweeps: 200, seed: 1, threads: 1 };
    const { verdict } = await sample(beg({ n: 10, k: 0.5 }), options);
    expect(verdict.status, verdict.reason).toBe("mixed");
  });
});

test("a rare state that only hotter rungs saw keeps a run from being mixed", async () => {
  const lottery = target({
    initial: 0,
    energy: (ticket) => (ticket === 10 ? 11 : ticket / 10),
    move: (_, random) => random.below(11),
    observables: { prize: (ticket) => (ticket === 10 ? 1e5 : ticket) },
  });
  const options = { sampler: "parallel-tempering", betas: [0, 0.5], sweeps: 1000, seed: 1, threads: 1 };
  const { verdict, estimates } = await sample(lottery, options);
  const dueFromJackpot = (1e5 * Math.exp(-11)) / 7;
  expect(dueFromJackpot).toBeGreaterThan(4 * estimates.prize.mcse);
  expect(verdict).toEqual({ status: "undecided", reason: expect.stringMatching(/hotter rungs.*prize/) });
});

test("so does a heavy state that the chains left and never found again", async () => {
  const light = Array(16).fill(2);
  const model = knapsack({ weights: [...light, 32], values: [...light, 42], capacity: 32 });
  const options = { sampler: "parallel-tempering", beta: 0.3, sweeps: 1000, chains: 2, exactCheck: false };
  const { verdict } = await sample(model, { ...options, start: "disordered", seed: 1, threads: 1 });
  // Its exact mass is e^12.6 / (e^12.6 + (1 + e^0.6)^16), or 1.8%.
  expect(verdict).toEqual({
    status: "undecided",
    reason: expect.stringMatching(/best state seen holds about 1\.[789]%/),
  });
});

describe("a run that is only short is not called trapped", () => {
  const expectUndecided = ({ verdict }, reason) =>
    expect(verdict).toEqual({ status: "undecided", reason: expect.stringMatching(reason) });

  test("when some chains cross between the phases", async () => {
    const options = { sampler: "metropolis", beta: 1.6, sweeps: 2000, seed: 1, threads: 1 };
    expectUndecided(await sample(ising({ n: 44, field: 0.001 }), options), /others crossed/);
  });

  test("when simulated tempering is away from the target", async () => {
    const options = { sampler: "simulated-tempering", beta: 6, sweeps: 100, rungs: 40, exactCheck: false };
    expectUndecided(await run({ q: 3, n: 8 }, options), /round trips|ESS/);
  });
});

test.each([1, 2, 3])(
  "annealed probes find a well that the only start does not lead to, seed %i",
  async (seed) => {
    const ring = (height) =>
      target({
        initial: 15,
        energy: (place) => height * Math.cos((Math.PI * place) / 15),
        move: (place, random) => (place + 59 + 2 * random.below(2)) % 60,
        observables: { place: (place) => place },
      });
    const options = { sampler: "metropolis", sweeps: 2e4, seed };
    const { verdict } = await sample(ring(12), options);
    expect(verdict.status).toBe("trapped");
    expect(verdict.reason).toMatch(/annealed start/);
    expect((await sample(ring(0.5), { ...options, sweeps: 1e5 })).verdict.status).toBe("mixed");
  },
);

test("round trips in energy do not vouch for a phase that shares its energies with another", async () => {
  const model = beg({ n: 300, k: 1.03 });
  const options = { beta: 2.6, sweeps: 16_000, chains: 4, seed: 1, threads: 1, exactCheck: false };
  const { verdict, estimates } = await sample(model, { ...options, sampler: "multicanonical" });
  expect(exact(model, { beta: 2.6 }).meanAbsMagnetisation - estimates.absMagnetisation.mean).toBeGreaterThan(
    0.5,
  );
  expect(verdict.status).toBe("undecided");
  expect(verdict.reason).toMatch(/no chain was in the phase of the ordered start.*umbrella/);
});
