import { describe, expect, test } from "vitest";
import { acceptance } from "../../dist/core/chance.js";
import { localStep } from "../../dist/core/local-step.js";
import { ProposalTally } from "../../dist/core/proposal-tally.js";
import { Random, seededWords } from "../../dist/core/random.js";
import { GenericWalkers } from "../../dist/core/walkers.js";
import { BandWeight, Boltzmann } from "../../dist/core/weight.js";
import { exact, InputError, mixing, sample } from "../../dist/index.js";
import { beg } from "../../dist/models/beg.js";
import { curieWeiss } from "../../dist/models/curie-weiss.js";
import { knapsack } from "../../dist/models/knapsack.js";
import { hashedNormal } from "../../dist/models/rem/hashed-normal.js";
import { rem } from "../../dist/models/rem.js";
import { Referee } from "../../dist/models/ruled-walkers.js";
import { reversibleSpectrum } from "../support/dense.js";
import { afterStages, chiSquareScore, expectAgreement, lawOf, pointLaw } from "../support/exact-chains.js";
import { bruteForce, CASES } from "./cases.js";

const seeded = (seed) => new Random(seededWords(seed));

describe.each(Object.entries(CASES))("%s", (_, { model, beta, rows }) => {
  const bands = model.bands();
  const WEIGHTS = {
    Boltzmann: new Boltzmann(beta),
    band: new BandWeight(
      bands,
      new Float64Array(bands.count).map((_, band) => Math.sin(band)),
    ),
    other: { logRatio: (energy, change) => Math.abs(energy + 1) - Math.abs(energy + change + 1) },
  };

  test.each([0, beta, 50])("exact sums match every configuration at beta %d", (at) => {
    const truth = bruteForce(rows, at);
    const law = model.exact.compute(at);
    expect(law.logZ).toBeCloseTo(truth.logZ, 9);
    for (const name of model.observables) expect(law.means[name]).toBeCloseTo(truth.mean(name), 9);
    expect(law.energyVariance).toBeCloseTo(truth.mean("energySquared") - truth.mean("energy") ** 2, 9);
    expect(model.logStateCount).toBeCloseTo(Math.log(rows.length), 9);
  });

  test.each(["metropolis", "glauber", "direct", "ebbers-lowe"])("%s matches enumeration", async (sampler) => {
    const { estimates } = await sample(model, {
      beta,
      sampler,
      sweeps: sampler === "ebbers-lowe" ? 300 : 1500,
      seed: 1,
      threads: 1,
    });
    for (const name of model.observables) expectAgreement(estimates[name], bruteForce(rows, beta).mean(name));
  });

  test.each([
    ["metropolis", "Boltzmann"],
    ["metropolis", "band"],
    ["metropolis", "other"],
    ["glauber", "Boltzmann"],
  ])("a sweep of %s under a %s weight has the law of the generic move", (rule, kind) => {
    const walkers = model.walkers({
      rule,
      weights: [new Boltzmann(9), WEIGHTS[kind]].slice(kind === "band"),
      capacity: 1,
    });
    if (!walkers) return expect([rule, model.move.alternatives]).toEqual(["glauber", 2]);
    const random = seeded(2);
    const start = model.start("ordered", random);
    const step = localStep(model, rule, WEIGHTS[kind]);
    const extra = rule === "metropolis" && model.move.alternatives === 1 ? [{ probability: 0.5, step }] : [];
    const stages = [...Array(model.sites).fill({ probability: 1, step }), ...extra];
    const states = Array.from({ length: 6000 }, () => {
      const state = start.slice();
      walkers.load([state]);
      walkers.assign(0, kind === "band" ? 0 : 1);
      walkers.sweep(random);
      walkers.unload();
      return state;
    });
    expect(chiSquareScore(states, afterStages(pointLaw(start), stages))).toBeLessThan(4);
  });

  test("tallies agree with the generic move's, and slices change nothing", () => {
    const request = { rule: "metropolis", weights: [WEIGHTS.band], capacity: 2, tally: true };
    const run = (walkers, slices) => {
      const random = seeded(3);
      const states = model.starts.slice(0, 2).map((phase) => model.start(phase, random));
      const { counts } = new ProposalTally(bands);
      for (let slice = 0; slice < slices; slice++) {
        walkers.load(states);
        for (let sweep = 0; sweep < 6000 / slices; sweep++) walkers.sweep(random);
        walkers.unload(counts);
      }
      return { states, counts };
    };
    const whole = run(model.walkers(request), 1);
    expect(run(model.walkers(request), 20)).toEqual(whole);
    const shares = ({ counts }) => {
      const total = counts.reduce((sum, count) => sum + count);
      return counts.map((count) => count / total);
    };
    const generic = shares(run(new GenericWalkers(model, request), 1));
    const distance =
      shares(whole).reduce((sum, share, entry) => sum + Math.abs(share - generic[entry]), 0) / 2;
    expect(distance).toBeLessThan(0.05);
  });

  test("no move crosses more bands than their reach, and a range of energies loses no class", () => {
    const thirds = model.bands(3);
    let listed = 0;
    for (let band = 0; band < 3; band++) {
      const visit = (state, logSize) => {
        if (thirds.of(model.energy(state)) === band) listed += Math.exp(logSize);
      };
      model.classes.forEach(visit, thirds.energyAt(band + 1), thirds.energyAt(band));
    }
    expect(listed).toBeCloseTo(rows.length, 6);
    const step = localStep(model, "metropolis", new Boltzmann(0), (energy, change) => {
      if (change === Infinity) return;
      expect(Math.abs(bands.of(energy + change) - bands.of(energy))).toBeLessThanOrEqual(bands.reach);
    });
    afterStages(pointLaw(model.start("ordered")), Array(model.sites + 1).fill({ probability: 0.5, step }));
  });
});

test("direct draws have exactly the law of the knapsack", () => {
  const { model, beta, rows } = CASES["whole knapsack"];
  const { logZ } = bruteForce(rows, beta);
  const law = afterStages(pointLaw(model.start("ordered")), [
    { probability: 1, step: model.direct.compute(beta) },
  ]);
  const drawn = lawOf([...law.values()].filter(({ probability }) => probability > 0));
  expect(drawn.size).toBe(rows.length);
  for (const { state, probability } of drawn.values()) {
    expect(probability).toBeCloseTo(Math.exp(-beta * model.energy(state) - logZ), 12);
  }
});

test("at beta 0, four spins reach every magnetisation", async () => {
  for (const field of [0, 0.1]) {
    const options = { beta: 0, sampler: "metropolis", sweeps: 2000, start: "ordered", seed: 1, threads: 1 };
    expectAgreement(
      (await sample(curieWeiss({ n: 4, field }), options)).estimates.magnetisationFourth,
      40 / 256,
    );
  }
});

test("a probability below the referee's first digit is realised at its rate", () => {
  const referee = new Referee(acceptance);
  const random = seeded(4);
  referee.follow(new Boltzmann(1), 0);
  let accepted = 0;
  for (let trial = 0; trial < 4e6; trial++) accepted += referee.accepts(0, Math.log(1e4), random);
  expect(Math.abs(accepted - 400)).toBeLessThan(80);
});

test("responses follow mean-field theory", () => {
  // Above the transition the susceptibility is β / (1 − β), and the magnetisation is normal.
  const hot = exact(curieWeiss({ n: 1e5, field: 1e-9 }), { beta: 0.5 });
  expect(hot.susceptibility).toBeCloseTo(1, 3);
  expect(hot.binderCumulant).toBeCloseTo(0, 3);
  // Free spins of three values have a Schottky peak.
  const occupied = 2 / (2 + Math.E ** 2);
  expect(exact(beg({ n: 40, k: 0 }), { beta: 2 }).specificHeat).toBeCloseTo(4 * occupied * (1 - occupied), 9);
});

test("hashed energies are standard normal, and neighbours are unrelated", () => {
  const count = 2 ** 17;
  const normals = new Float64Array(count).map((_, word) => hashedNormal(word, 0));
  const average = (term) => normals.reduce((sum, value, word) => sum + term(value, word), 0) / count;
  const error = 4 / Math.sqrt(count);
  expect(Math.abs(average((value) => value))).toBeLessThan(error);
  expect(Math.abs(average((value) => value ** 2) - 1)).toBeLessThan(error * Math.SQRT2);
  expect(Math.abs(average((value) => value ** 4) - 3)).toBeLessThan(error * Math.sqrt(96));
  expect(Math.abs(average((value, word) => value * normals[word ^ 1]))).toBeLessThan(error * Math.SQRT2);
  const logZ = (disorderSeed) => exact(rem({ n: 16, disorderSeed }), { beta: 0.4 }).logZ;
  expect(logZ(0)).toBeCloseTo(16 * (Math.LN2 + 0.08), 1);
  expect(logZ(0)).not.toBe(logZ(1));
});

test("a knapsack reports its best packing, and decimal weights that just fit do fit", async () => {
  const file = { name: "three.txt", text: "3 0.3\n5 0.1\n4 0.2\n8 0.3\n" };
  const { best } = await sample(knapsack({ file }), { beta: 1, sampler: "metropolis", sweeps: 100, seed: 1 });
  expect(best).toEqual({ energy: -9, value: 9, weight: 0.3, items: [1, 2] });
});

test("a knapsack of unit weights counts its packings as binomials do", () => {
  const ones = Array(200).fill(1);
  const logCount = knapsack({ values: ones, weights: ones, capacity: 2 }).logStateCount;
  expect(Math.exp(logCount)).toBeCloseTo(1 + 200 + 19900, 6);
});

const irrational = Array.from({ length: 40 }, (_, item) => Math.sqrt(item + 2));

test.each([
  [() => curieWeiss({ n: 0 }), /n must be a whole number/],
  [() => beg({ n: 5 }), /k is required/],
  [() => rem({ n: 5, seed: 1 }), /unknown option "seed"/],
  [() => exact(rem({ n: 40 }), { beta: 1 }), /exact sums reach 268,435,456 classes/],
  [() => beg({ n: 1e4, k: 1 }).direct.compute(1), /direct draws reach 4,194,304 classes/],
  [() => knapsack({ values: [1], weights: [1, 2], capacity: 1 }), /1 values but 2 weights/],
  [() => knapsack({ values: [1], weights: [-1], capacity: 1 }), /weights\[0\] must be a number/],
  [() => knapsack({ file: { name: "k.txt", text: "2 5\n1 1\n1 x\n" } }), /^k.txt: line 3: "x"/],
  [() => knapsack({ values: irrational, weights: irrational, capacity: 50 }).exact.compute(1), /few items/],
])("refusal %#", (attempt, message) => {
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(message);
});

test.each(Object.entries(CASES))(
  "mixing gives the gap of %s, as a dense solver does",
  (_, { model, beta }) => {
    const stage = { probability: 0.5, step: localStep(model, "metropolis", new Boltzmann(beta)) };
    const states = [...afterStages(pointLaw(model.start("ordered")), Array(2 * model.sites).fill(stage))];
    const reached = states.filter(([, { probability }]) => probability > 0);
    const rows = reached.map(([, { state }]) => {
      const law = afterStages(pointLaw(state), [stage]);
      return reached.map(([key]) => law.get(key)?.probability ?? 0);
    });
    const { log10Gap } = mixing(model, { beta, sampler: "metropolis" });
    expect(log10Gap).toBeCloseTo(Math.log10(1 - reversibleSpectrum(rows)[1]), 8);
  },
);
