import { exact, ising, knapsack, potts, sample, target } from "equienergy";
import { describe, expect, test } from "vitest";
import { EnergySums } from "../../dist/samplers/multicanonical/energy-sums.js";
import { multicanonical } from "../../dist/samplers/multicanonical/index.js";
import { transitionOf } from "../../dist/samplers/multicanonical/transition.js";
import { umbrella } from "../../dist/samplers/umbrella/index.js";
import { wangLandau } from "../../dist/samplers/wang-landau/index.js";
import { bruteForce, CASES } from "../small-models/cases.js";
import { expectCalibrated } from "../support/coverage.js";
import { expectAgreement } from "../support/exact-chains.js";
import { exactTransition, transitionsOver } from "../support/transition.js";

const SAMPLERS = [multicanonical, wangLandau, umbrella].map((definition) => [definition.name, definition]);
const run = (model, options) => sample(model, { sweeps: 2000, seed: 1, threads: 1, ...options });
const expectLogZ = ({ value, error }, truth) => expectAgreement({ mean: value, mcse: error }, truth);

describe.each(SAMPLERS)("%s", (name, sampler) => {
  test.each(Object.entries(CASES))("matches enumeration on %s", async (_, { model, beta, rows }) => {
    const { estimates, logZ } = await run(model, { beta, sampler });
    const truth = bruteForce(rows, beta);
    for (const observable of model.observables)
      expectAgreement(estimates[observable], truth.mean(observable));
    if (logZ || name === "wang-landau") expectLogZ(logZ, truth.logZ);
  });

  test("has calibrated error bars", () => {
    const model = potts({ q: 3, n: 12 });
    const { meanLargestShare, logZ } = exact(model, { beta: 2.8 });
    const truths = { largestShare: meanLargestShare, ...(name !== "umbrella" && { logZ }) };
    return expectCalibrated(model, { beta: 2.8, sampler, sweeps: 2500, chains: 4 }, truths, 12);
  });

  test("gives one result however the run is sliced", async () => {
    const options = { beta: 0.4, sampler, sweeps: 2000, ...(name === "wang-landau" && { windows: 3 }) };
    const copyingEachDraw = {
      ...sampler,
      create(...parameters) {
        const created = sampler.create(...parameters);
        const prepare = created.prepare.bind(created);
        created.prepare = (tuning) => {
          const advance = prepare(structuredClone(tuning));
          return (batch, draws, ...rest) => {
            let updates = 0;
            for (let left = draws; left > 0; left -= 97) {
              updates += advance(
                Object.assign(batch, structuredClone(batch)),
                Math.min(left, 97),
                ...rest,
              ).updates;
            }
            return { updates };
          };
        };
        return created;
      },
    };
    const model = ising({ lattice: [6, 6] });
    const whole = await run(model, options);
    expect({ ...(await run(model, { ...options, sampler: copyingEachDraw })), seconds: 0 }).toEqual({
      ...whole,
      seconds: 0,
    });
  });

  test("runs on a user's discrete target", async () => {
    // Ten bits, whose energy is the number that are set.
    const bits = target({
      initial: 0,
      energy: (word) => word.toString(2).replaceAll("0", "").length,
      move: (word, random) => word ^ (1 << random.below(10)),
      energyLevels: { low: 0, high: 10 },
      logStateCount: 10 * Math.LN2,
    });
    const windows = name === "umbrella" ? { centres: [0, 2, 4, 6] } : {};
    const { estimates, logZ } = await run(bits, { beta: 1, sampler, sweeps: 20000, ...windows });
    expectAgreement(estimates.energy, 10 / (1 + Math.E));
    if (name !== "umbrella") expectLogZ(logZ, 10 * Math.log(1 + 1 / Math.E));
  });

  test("refuses a continuous target", async () => {
    const normal = target({ dimension: 1, logDensity: ([position]) => -(position ** 2), initial: [0] });
    await expect(run(normal, { sampler })).rejects.toThrow(new RegExp(`^${name} needs`));
  });
});

describe("the 8×8 Ising lattice", () => {
  const model = ising({ lattice: [8, 8] });

  test("wang-landau ends although ±124 is impossible, and its g sums to 2^64", async () => {
    const options = { beta: 0.44, sampler: wangLandau, sweeps: 8000, windowEdges: [-40, 40] };
    const { densityOfStates, verdict, details, logZ } = await run(model, options);
    const { energies, logCounts, errors } = densityOfStates;
    expect(verdict.status, verdict.reason).toBe("mixed");
    expect(details.windows).toHaveLength(3);
    expect(details.exchangeRate).toBeGreaterThan(0.01);
    expect([...energies.subarray(0, 3), energies.length]).toEqual([-128, -120, -116, 63]);
    expect(logCounts.reduce((sum, logCount) => sum + Math.exp(logCount), 0) / 2 ** 64).toBeCloseTo(1, 9);
    // No spin, one spin and one pair of neighbours turned over, in either of the two ground states.
    for (const [level, count] of [2, 128, 256].entries()) {
      expectAgreement({ mean: logCounts[level], mcse: errors[level] }, Math.log(count));
    }
    expectLogZ(logZ, exact(model, { beta: 0.44 }).logZ);
  });

  test("a last step of 0 is never reached, and so gives no log Z", async () => {
    const { logZ, verdict } = await run(model, { beta: 0.44, sampler: wangLandau, sweeps: 500, lastStep: 0 });
    expect([logZ, verdict.status]).toEqual([undefined, "undecided"]);
  });

  test("multicanonical gives log Z only if its range takes in infinite temperature", async () => {
    const options = { beta: 0.6, sampler: multicanonical, sweeps: 10000 };
    expectLogZ((await run(model, options)).logZ, exact(model, { beta: 0.6 }).logZ);
    const { logZ, details } = await run(model, { ...options, energies: [-128, -60] });
    expect([logZ, details.densityIsAbsolute]).toEqual([undefined, false]);
  });
});

test("wang-landau counts the packings of a knapsack whose total it is not told", async () => {
  const values = Array.from({ length: 14 }, (_, item) => 1 + ((5 * item) % 7));
  const model = knapsack({ values, weights: values.toReversed(), capacity: 20 });
  const blind = Object.create(model, { logStateCount: {} });
  expectLogZ((await run(blind, { beta: 0, sampler: wangLandau })).logZ, model.logStateCount);
});

describe("multicanonical's cluster sweeps", () => {
  test("match enumeration far from the beta of any one of them", async () => {
    const model = potts({ q: 4, lattice: [3, 3] });
    const truth = exact(model, { beta: 1.2 });
    const { estimates, logZ, settings } = await run(model, {
      beta: 1.2,
      sampler: multicanonical,
      sweeps: 3e4,
    });
    expect(settings.localMoves).toBe(false);
    expectAgreement(estimates.energy, truth.meanEnergy);
    expectAgreement(estimates.largestShare, truth.meanLargestShare);
    expectLogZ(logZ, truth.logZ);
  });

  test.each([
    [{ lattice: [3, 3, 3] }, false],
    [{ n: 60, p: 0.5 }, true],
  ])("are for sparse graphs: %j", (geometry, localMoves) => {
    expect(multicanonical.create(potts({ q: 3, ...geometry }), 1, {}).settings).toEqual({ localMoves });
  });

  test("give more for each update than local moves", async () => {
    const options = { beta: 0.44, sampler: multicanonical, sweeps: 5000 };
    const worth = async (localMoves) => {
      const { estimates, updates } = await run(ising({ lattice: [12, 12] }), { ...options, localMoves });
      return estimates.energy.ess / updates;
    };
    expect(await worth(false)).toBeGreaterThan(1.5 * (await worth(true)));
  });
});

describe("a first-order transition", () => {
  const model = potts({ q: 10, n: 50 });

  test.each([4.9, 5.6])("has its exact figures, from a run at β = %d", async (beta) => {
    const [found] = await transitionsOver(1, model, { beta, sweeps: 5000 });
    for (const [name, truth] of Object.entries(exactTransition(model, 4.7, 5.3))) {
      expectAgreement({ mean: found[name].value, mcse: found[name].error }, truth);
      expect(found[name].error, name).toBeLessThan(0.03 * Math.abs(truth));
    }
  });

  test("has the barrier of a known law", async () => {
    // Two bells of width 12, 60 apart, over a line of states.
    const bell = (distance) => Math.exp(-(distance ** 2) / (2 * 12 ** 2));
    const masses = Array.from({ length: 141 }, (_, level) => bell(level - 40) + bell(level - 100));
    const logWeights = new Float64Array(141).map((_, band) => -(140 - band) - Math.log(masses[140 - band]));
    const bands = { count: 141, energyAt: (position) => 140.5 - position };
    const sums = new EnergySums(bands, logWeights, 1);
    const flat = new Float64Array(282).map((_, column) => (column % 2 === 0 ? 100 : 0));
    const found = transitionOf(sums, [flat, flat], [20, 120], { sites: 1, longestMove: 1 });
    // Smoothing over a quarter of a bell's width widens it.
    expect(found.barrier.value).toBeCloseTo(30 ** 2 / (2 * (12 ** 2 + 3 ** 2)) - Math.LN2, 1);
    expect(found.betaEqualWeight.value).toBeCloseTo(1, 3);
  });

  test.each([
    ["a continuous one", ising({ lattice: [8, 8] }), { beta: 0.44 }],
    ["the lowest levels of a small lattice", ising({ lattice: [4, 4] }), { beta: 0.44 }],
    ["one that the run did not reach", model, { beta: 2 }],
  ])("is not made of %s", async (_, subject, options) => {
    expect(await transitionsOver(1, subject, { ...options, sweeps: 3000 })).toEqual([undefined]);
  });
});

describe("umbrella", () => {
  const model = potts({ q: 10, n: 40 });
  const beta = 4.9;
  const truth = exact(model, { beta }).meanLargestShare;

  test("weighs both phases from one start", async () => {
    const { estimates, verdict, details } = await run(model, {
      beta,
      sampler: umbrella,
      start: "ordered",
      sweeps: 12000,
    });
    expect(verdict.status, verdict.reason).toBe("mixed");
    expect(details.leastOverlap).toBeGreaterThan(0.03);
    expectAgreement(estimates.largestShare, truth);
  });

  test("is unbiased under wrong free energies", async () => {
    const windows = { centres: [0.2, 0.4, 0.6, 0.8, 1], freeEnergies: [0, 3, 5, 2, 2] };
    const { estimates } = await run(model, { beta, sampler: umbrella, sweeps: 12000, ...windows });
    expect(estimates.largestShare.mcse).toBeLessThan(0.02);
    expectAgreement(estimates.largestShare, truth);
  });
});

test.each([
  [umbrella, { observable: "share" }, /unknown observable/],
  [umbrella, { centres: [1, 0] }, /ascending/],
  [umbrella, { centres: [0, 1], freeEnergies: [0] }, /list of 2 finite/],
  [umbrella, { centres: [0, 1], windows: 2 }, /either windows or centres/],
  [wangLandau, { windows: 0 }, /windows must be/],
  [multicanonical, { energies: [1] }, /list of 2 finite/],
])("refusal %#", async (sampler, options, message) => {
  await expect(run(potts({ q: 3, n: 6 }), { beta: 1, sampler, ...options })).rejects.toThrow(message);
});

test("umbrella leaves no chain in a phase of no mass", async () => {
  const model = ising({ n: 200, field: 0.05 });
  const options = { beta: 1.6, sampler: "umbrella", sweeps: 1000, seed: 1, threads: 1, exactCheck: false };
  const { verdict, estimates } = await sample(model, options);
  expect(verdict.status).toBe("mixed");
  expectAgreement(estimates.energy, exact(model, { beta: 1.6 }).meanEnergy);
});
