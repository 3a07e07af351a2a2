import { potts } from "equienergy";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { localStep } from "../../dist/core/local-step.js";
import { ProposalTally } from "../../dist/core/proposal-tally.js";
import { Random, seededWords } from "../../dist/core/random.js";
import { GenericWalkers, walkersFor } from "../../dist/core/walkers.js";
import { BandWeight, Boltzmann } from "../../dist/core/weight.js";
import { LaneWalkers } from "../../dist/models/mean-field-potts/lane-walkers.js";
import { afterStages, chiSquareScore, pointLaw } from "../support/exact-chains.js";

const WALKERS = 11;

function jaggedWeight(model) {
  const bands = model.bands();
  return new BandWeight(
    bands,
    Float64Array.from({ length: bands.count }, (_, band) => Math.sin(3 * band)),
  );
}

function oneSweepFrom(start, walkers, repeats, weight = 0, count = WALKERS) {
  const random = new Random(seededWords(7));
  return Array.from({ length: repeats }, () => {
    const states = Array.from({ length: count }, () => start.slice());
    walkers.load(states);
    for (const walker of states.keys()) walkers.assign(walker, weight);
    walkers.sweep(random);
    walkers.unload();
    return states;
  });
}

function exactSweep(model, rule, weight, start) {
  const stage = { probability: 1, step: localStep(model, rule, weight) };
  // With two colours, a Metropolis sweep takes one more update half of the time.
  const extra = rule === "metropolis" && start.length === 2 ? [{ ...stage, probability: 0.5 }] : [];
  return afterStages(pointLaw(start), [...Array(model.sites).fill(stage), ...extra]);
}

describe.each([[[4, 3]], [[2, 2, 2]], [[7, 0, 1]], [[1, 0, 0]], [[2, 1, 0, 2]]])(
  "one sweep from %j",
  (counts) => {
    const start = Int32Array.from(counts);
    const model = potts({ q: counts.length, n: counts.reduce((sum, count) => sum + count) });

    test.each([
      ["metropolis", [new Boltzmann(0), new Boltzmann(2.9)]],
      ["metropolis", [jaggedWeight(model), jaggedWeight(model)]],
      ["glauber", [new Boltzmann(0), new Boltzmann(2.9)]],
    ])("of the tuned and the generic %s loop follows the exact law (%#)", (rule, weights) => {
      const request = { rule, weights, capacity: WALKERS };
      const law = exactSweep(model, rule, weights[1], start);
      const inLanes = LaneWalkers.suits(model, request) ? [new LaneWalkers(model, model, request)] : [];
      const singly = model.walkers({ ...request, capacity: 1 });
      for (const walkers of [...inLanes, new GenericWalkers(model, request)]) {
        expect(chiSquareScore(oneSweepFrom(start, walkers, 1500, 1).flat(), law)).toBeLessThan(4);
      }
      expect(chiSquareScore(oneSweepFrom(start, singly, 8000, 1, 1).flat(), law)).toBeLessThan(4);
    });
  },
);

test.each([-0, -2])("a lone walker follows the exact law at a beta of %d", (beta) => {
  const model = potts({ q: 3, n: 6 });
  const [start, weight] = [Int32Array.of(4, 1, 1), new Boltzmann(beta)];
  const walkers = walkersFor(model, { rule: "metropolis", weights: [weight], capacity: 1 });
  const law = exactSweep(model, "metropolis", weight, start);
  expect(chiSquareScore(oneSweepFrom(start, walkers, 4000, 0, 1).flat(), law)).toBeLessThan(4);
});

test("Glauber's rule on a lattice follows a negative beta", () => {
  const model = potts({ q: 3, lattice: [2], boundary: "open" });
  const walkers = walkersFor(model, { rule: "glauber", weights: [new Boltzmann(-40)], capacity: 1 });
  const start = model.start("ordered", new Random(seededWords(1)));
  for (const [state] of oneSweepFrom(start, walkers, 50, 0, 1)) expect(model.energy(state)).toBeCloseTo(0);
});

test("a kernel at the wrong temperature fails that test", () => {
  const model = potts({ q: 3, n: 6 });
  const start = Int32Array.of(2, 2, 2);
  const walkers = model.walkers({ rule: "metropolis", weights: [new Boltzmann(2)], capacity: WALKERS });
  const law = exactSweep(model, "metropolis", new Boltzmann(2.9), start);
  expect(chiSquareScore(oneSweepFrom(start, walkers, 1500).flat(), law)).toBeGreaterThan(4);
});

test("lanes are independent of each other", () => {
  const model = potts({ q: 3, n: 50 });
  const walkers = model.walkers({ rule: "metropolis", weights: [new Boltzmann(1)], capacity: WALKERS });
  const sweeps = oneSweepFrom(Int32Array.of(17, 17, 16), walkers, 4000);
  const centred = Array.from({ length: WALKERS }, (_, lane) =>
    sweeps.map((states) => states[lane][0] - states[lane][1]),
  );
  const dot = (first, second) => first.reduce((sum, value, index) => sum + value * second[index], 0);
  for (const [lane, first] of centred.entries()) {
    for (const second of centred.slice(0, lane)) {
      const correlation = dot(first, second) / Math.sqrt(dot(first, first) * dot(second, second));
      expect(Math.abs(correlation)).toBeLessThan(4 / Math.sqrt(sweeps.length));
    }
  }
});

test.each([
  [1e-7, 3000, 16],
  [1e-7, 40_000, 16],
  [1e-6, 3000, 1],
])("an acceptance probability of %d is realised at N = %i by %i walkers", (probability, n, capacity) => {
  // Only the first step away from one colour is ever taken, and then it is as good as never undone in a sweep.
  const model = potts({ q: 3, n });
  const beta = (-Math.log(probability) * n) / (n - 1);
  const walkers = model.walkers({ rule: "metropolis", weights: [new Boltzmann(beta)], capacity });
  const random = new Random(seededWords(3));
  let proposals = 0;
  let strays = 0;
  while (proposals * probability < 30) {
    const states = Array.from({ length: capacity }, () => Int32Array.of(n, 0, 0));
    walkers.load(states);
    proposals += walkers.sweep(random);
    strays += states.reduce((sum, counts) => sum + n - counts[0], 0);
  }
  // A stray site is picked again at rate 1 a sweep, and then goes back half of the time.
  const expected = proposals * probability * 2 * (1 - Math.exp(-0.5));
  expect(Math.abs(strays - expected)).toBeLessThan(4 * Math.sqrt(expected));
});

test.each([
  [3, 9],
  [2, 8],
  [5, 6],
])("the kernel tallies proposals as the generic loop does, q = %i", (q, n) => {
  const model = potts({ q, n });
  const request = { rule: "metropolis", weights: [jaggedWeight(model)], capacity: 5, tally: true };
  const [tuned, generic] = [model.walkers(request), new GenericWalkers(model, request)].map((walkers) => {
    const random = new Random(seededWords(5));
    const tally = new ProposalTally(model.bands());
    walkers.load(Array.from({ length: 5 }, () => model.start("ordered", random)));
    for (let sweep = 0; sweep < 5000; sweep++) walkers.sweep(random);
    walkers.unload(tally.counts);
    expect(tally.counts.reduce((sum, count) => sum + count)).toBeGreaterThanOrEqual(5 * 5000 * n);
    return tally;
  });
  tuned.counts.forEach((count, index) => {
    const [own, other] = [tuned, generic].map((tally) => tally.totals()[Math.floor(index / tally.rowLength)]);
    if (own === 0) return;
    // Proposals from one band are correlated over about a sweep.
    const error = Math.sqrt((n / 4) * (1 / own + 1 / other));
    expect(Math.abs(count / own - generic.counts[index] / other)).toBeLessThan(4 * error);
  });
});

test("bands are decided exactly, at any size", () => {
  const counts = fc.array(fc.integer({ min: 1, max: 250_000 }), { minLength: 2, maxLength: 4 });
  const isExact = (list, levels) => {
    const [q, n] = [list.length, list.reduce((sum, count) => sum + count)];
    const model = potts({ q, n });
    const excess = BigInt(q * list.reduce((sum, count) => sum + count ** 2, 0) - n * n) * BigInt(levels);
    const band = BigInt(model.bands(levels).of(model.energy(Int32Array.from(list))));
    const span = BigInt((q - 1) * n * n);
    return excess <= (band + 1n) * span && (excess > band * span || band === 0n);
  };
  const onEdges = [
    [[600_000, 150_000, 150_000], 1e6],
    [[8, 2, 2], 12],
    [[5, 5, 5], 15],
  ];
  fc.assert(fc.property(counts, fc.integer({ min: 1, max: 1e6 }), isExact), { seed: 1, examples: onEdges });
});
