import { describe, expect, test } from "vitest";
import { ProposalTally } from "../../dist/core/proposal-tally.js";
import { GenericWalkers } from "../../dist/core/walkers.js";
import { BandWeight, Boltzmann } from "../../dist/core/weight.js";
import { exact, ising, potts, sample } from "../../dist/index.js";
import { swendsenWang, wolff } from "../../dist/samplers/local.js";
import { chiSquareScore, expectAgreement } from "../support/exact-chains.js";
import {
  gaussian,
  lawUnder,
  loadedWalkers,
  plusOrMinusOne,
  randomGraph,
  randomOf,
  reload,
} from "../support/spins.js";

const startStates = (model, count, random) =>
  Array.from({ length: count }, () => model.start("disordered", random));
const boltzmann = (...betas) => betas.map((beta) => new Boltzmann(beta));
const glass = (vertices, edges) => randomGraph({ vertices, edges, weight: gaussian, field: gaussian });

/** Draws of each weight's walkers, far enough apart to pass for independent. */
function drawsByWeight(model, request, capacity, draws = 8000) {
  const random = randomOf(5);
  const walkers = loadedWalkers(model, request, startStates(model, capacity, random));
  const kept = request.weights.map(() => []);
  while (kept[0].length < draws) {
    for (let sweep = 0; sweep < 15; sweep++) walkers.sweep(random);
    for (let walker = 0; walker < capacity; walker++)
      kept[walker % kept.length].push(walkers.state(walker).slice());
  }
  return [walkers.constructor.name, kept];
}

describe("each walker has the law of its own beta", () => {
  test.each(
    [
      ["BitLattice", "metropolis", ising({ lattice: [2, 2] }), 3],
      ["BitLattice", "metropolis", ising({ lattice: [5] }), 3],
      ["BitLattice", "glauber", ising({ lattice: [3, 2], coupling: -1 }), 3],
      ["BitLattice", "metropolis", ising({ lattice: [3, 3] }), 3],
      ["BitLattice", "metropolis", potts({ q: 2, lattice: [2, 2, 2] }), 3],
      ["ByteLattice", "metropolis", ising({ lattice: [3, 2], boundary: "open", field: -0.7 }), 3],
      ["ByteLattice", "glauber", ising({ lattice: [2, 2, 2], boundary: "open" }), 3],
      ["ByteLattice", "metropolis", potts({ q: 3, lattice: [3, 2], field: 1.3 }), 3],
      ["ByteLattice", "metropolis", potts({ q: 8, lattice: [3], coupling: 4 }), 3],
      ["Lane", "metropolis", ising({ graph: glass(6, 9) }), 21],
      [
        "Lane",
        "glauber",
        ising({ graph: randomGraph({ vertices: 6, edges: 8, weight: plusOrMinusOne }) }),
        15,
      ],
      ["InOrder", "metropolis", ising({ graph: glass(6, 9) }), 3],
      ["InOrder", "glauber", ising({ lattice: [1], field: 2 }), 3],
      ["InOrder", "metropolis", potts({ q: 3, graph: glass(5, 7), coupling: 3 }), 3],
      ["Redrawing", "glauber", potts({ q: 3, graph: glass(5, 7), coupling: 3 }), 3],
      ["Redrawing", "glauber", potts({ q: 5, lattice: [3], coupling: 4, field: -2 }), 3],
      ["SwendsenWang", "swendsen-wang", ising({ lattice: [3, 2] }), 3],
      ["SwendsenWang", "swendsen-wang", potts({ q: 3, n: 5, p: 0.7, coupling: 12 }), 3],
      ["Cluster", "swendsen-wang", ising({ lattice: [4], field: -1 }), 3],
      ["Cluster", "wolff", ising({ lattice: [2, 2], field: 0.5 }), 3],
      ["Wolff", "wolff", ising({ lattice: [2, 2] }), 3],
      [
        "Wolff",
        "wolff",
        potts({
          q: 3,
          graph: randomGraph({ vertices: 4, edges: 5, weight: (random) => 6 * random.uniform() }),
        }),
        3,
      ],
      ["InOrder", "metropolis", potts({ q: 3, n: 4, p: 0.7, coupling: -9 }), 3],
    ].map(([kernel, rule, model, capacity]) => [kernel, rule, model.description, model, capacity]),
  )("%s, %s: %s", (kernel, rule, _description, model, capacity) => {
    const weights = boltzmann(0, 0.1, 0.22);
    const [name, draws] = drawsByWeight(model, { rule, weights }, capacity);
    expect(name).toBe(`${kernel}Walkers`);
    const scoreAt = (drawn, { beta }) =>
      chiSquareScore(
        drawn,
        lawUnder(model, (energy) => -beta * energy),
      );
    for (const [index, weight] of weights.entries()) expect(scoreAt(draws[index], weight)).toBeLessThan(4);
    expect(scoreAt(draws[2], weights[1])).toBeGreaterThan(4);
  });
});

test.each([ising({ lattice: [2, 3] }), potts({ q: 3, graph: glass(4, 5) })])(
  "other weights have their laws too",
  (model) => {
    const bands = model.bands();
    const table = Float64Array.from({ length: bands.count }, (_, band) => Math.sin(band));
    const truncated = (energy) => -0.3 * Math.max(energy, -2);
    const logWeights = [(energy) => table[bands.of(energy)], truncated, () => 0];
    const weights = [
      new BandWeight(bands, table),
      { logRatio: (energy, change) => truncated(energy + change) - truncated(energy) },
      new BandWeight(bands, new Float64Array(bands.count)),
    ];
    const [, draws] = drawsByWeight(model, { rule: "metropolis", weights }, 3);
    for (const [index, logWeight] of logWeights.entries()) {
      expect(chiSquareScore(draws[index], lawUnder(model, logWeight))).toBeLessThan(4);
    }
  },
);

test.each([potts({ q: 3, lattice: [2, 3] }), ising({ graph: glass(5, 6) })])(
  "the tally matches the generic move's",
  (model) => {
    const bands = model.bands();
    const request = { rule: "metropolis", weights: boltzmann(0.1), capacity: 1, tally: true };
    const [kernel, generic] = [model.walkers(request), new GenericWalkers(model, request)].map((walkers) => {
      const random = randomOf(2);
      const { counts } = new ProposalTally(bands);
      let proposals = 0;
      walkers.load(startStates(model, 1, random));
      for (let sweep = 0; sweep < 20_000; sweep++) proposals += walkers.sweep(random);
      walkers.unload(counts);
      expect(counts.reduce((sum, count) => sum + count)).toBe(proposals);
      return counts.map((count) => count / proposals);
    });
    // Successive proposals are correlated, so the Poisson error is widened.
    for (const [entry, share] of kernel.entries()) {
      expect(Math.abs(share - generic[entry])).toBeLessThan(
        12 * Math.sqrt((share + generic[entry] + 1e-5) / 1e5),
      );
    }
  },
);

describe("cached energies and counts are exact, and slices change nothing", () => {
  const shapes = [[300], [131], [101, 37], [130, 3], [2, 67], [64, 64], [7, 5, 3], [16, 6, 9]];
  const onLattices = shapes.flatMap((lattice) => [
    ["metropolis", ising({ lattice, coupling: lattice[0] % 2 ? 0.7 : -0.7 }), 2],
    ["metropolis", potts({ q: 10, lattice, field: 0.3 }), 2],
    ["glauber", ising({ lattice, boundary: "open" }), 2],
    ["swendsen-wang", potts({ q: 5, lattice, coupling: 2.1 }), 2],
  ]);
  const others = [
    ["metropolis", potts({ q: 128, lattice: [9, 9] }), 2],
    ["metropolis", potts({ q: 255, lattice: [9, 9] }), 2],
    ["swendsen-wang", potts({ q: 255, lattice: [9, 9] }), 2],
    ["metropolis", ising({ graph: glass(500, 1500) }), 27],
    ["metropolis", ising({ graph: glass(500, 1500) }), 2],
    ["wolff", ising({ lattice: [9, 4] }), 2],
    ["glauber", potts({ q: 7, graph: glass(50, 150) }), 2],
  ];
  test.each([...onLattices, ...others].map((row) => [row[0], row[1].description, ...row.slice(1)]))(
    "%s: %s",
    (rule, _description, model, capacity) => {
      const weights = boltzmann(0.3, 0.5);
      const [whole, sliced] = [false, true].map((isSliced) => {
        const random = randomOf(3);
        const states = startStates(model, capacity, random);
        const walkers = loadedWalkers(model, { rule, weights }, states);
        for (let sweep = 0; sweep < 4; sweep++) {
          walkers.sweep(random);
          if (!isSliced) continue;
          walkers.unload();
          walkers.load(startStates(model, capacity, randomOf(sweep)));
          walkers.sweep(randomOf(sweep));
          walkers.unload();
          reload(walkers, states, weights.length);
        }
        walkers.unload();
        return states;
      });
      expect(sliced.join()).toBe(whole.join());
      for (const state of whole)
        expect(state.join()).toBe(model.move.stateWith((site) => state[site]).join());
    },
  );
});

describe("lattices of many vectors", () => {
  const options = { sweeps: 1000, chains: 4, seed: 1, threads: 1 };

  test.each([
    ["metropolis", [101, 37], 0.35],
    ["glauber", [130, 6], 0.3],
    [swendsenWang, [33, 20], 0.4407],
    [wolff, [9, 12], 0.4407],
  ])("agree with Kaufman's formula (%#)", async (sampler, lattice, beta) => {
    const model = ising({ lattice });
    const { estimates } = await sample(model, { ...options, sampler, beta });
    const { meanEnergy, specificHeat } = exact(model, { beta });
    expectAgreement(estimates.energy, meanEnergy);
    expectAgreement(estimates.specificHeat, specificHeat);
  });

  test.each([
    [ising({ lattice: [7, 6, 5] }), 0.18],
    [potts({ q: 4, lattice: [19, 7], boundary: "open", field: 0.1 }), 0.8],
    [potts({ q: 3, lattice: [5, 6, 3] }), 0.4],
  ])("agree with the generic move (%#)", async (model, beta) => {
    const [kernel, generic] = await Promise.all(
      [model, { ...model, walkers: undefined }].map((each) =>
        sample(each, { ...options, sampler: "metropolis", beta }),
      ),
    );
    for (const name of model.observables.slice(0, 2)) {
      const mcse = Math.hypot(kernel.estimates[name].mcse, generic.estimates[name].mcse);
      expectAgreement({ mean: kernel.estimates[name].mean, mcse }, generic.estimates[name].mean);
    }
  });
});

// Every flip out of the ordered state costs the same, and the next sweep undoes it.
test.each([
  ["bits", ising({ lattice: [512, 512] }), 1, 8, 1e-7, 4e8],
  ["bytes", ising({ lattice: [512, 512], coupling: 0, field: 1 }), 1, 2, 1e-7, 4e8],
  ["lanes", ising({ n: 4096, p: 1e-12, field: 1 }), 16, 2, 1e-6, 4e7],
  ["sites", ising({ n: 4096, p: 1e-12, field: 1 }), 1, 2, 1e-6, 4e7],
])(
  "a tiny acceptance probability is realised in %s",
  (_name, model, capacity, cost, probability, updates) => {
    const random = randomOf(4);
    const states = Array.from({ length: capacity }, () => model.start("ordered", random));
    const ground = model.energy(states[0]);
    const walkers = loadedWalkers(
      model,
      { rule: "metropolis", weights: boltzmann(-Math.log(probability) / cost) },
      states,
    );
    let flips = 0;
    for (let done = 0; done < updates; ) {
      done += walkers.sweep(random);
      for (const walker of states.keys()) flips += (walkers.energy(walker) - ground) / cost;
    }
    expect(Math.abs(flips - probability * updates)).toBeLessThan(4 * Math.sqrt(probability * updates));
  },
);

test("lanes that start alike part at once", () => {
  const model = ising({ graph: glass(200, 400) });
  const states = Array.from({ length: 32 }, () => model.start("ordered"));
  const walkers = loadedWalkers(model, { rule: "metropolis", weights: boltzmann(0.3) }, states);
  walkers.sweep(randomOf(1));
  walkers.unload();
  expect(new Set(states.map(String)).size).toBe(32);
});

describe.each([
  ising({ lattice: [3, 3], coupling: 0.7 }),
  ising({ lattice: [2, 2, 2] }),
  potts({ q: 3, lattice: [2, 3] }),
  potts({ q: 32, lattice: [5, 4, 3], coupling: 0.1 }),
])("the flat-histogram kernel on $description", (model) => {
  const bands = model.bands();
  const table = Float64Array.from({ length: bands.count }, (_, band) => Math.sin(band));
  const request = { rule: "metropolis", weights: [new BandWeight(bands, table)], tally: true };

  if (model.sites < 10) {
    test("keeps its weight's law", () => {
      const [name, [draws]] = drawsByWeight(model, request, 2);
      expect(name).toBe("FlatLatticeWalkers");
      const law = lawUnder(model, (energy) => table[bands.of(energy)]);
      expect(chiSquareScore(draws, law)).toBeLessThan(4);
    });
  }

  test("keeps exact energies and counts, and tallies from the band that it is in", () => {
    const random = randomOf(2);
    const [state] = startStates(model, 1, random);
    const walkers = loadedWalkers(model, request, [state]);
    for (let sweep = 0; sweep < 200; sweep++) {
      const [tally, band] = [new ProposalTally(bands), bands.of(model.energy(state))];
      const proposals = walkers.sweep(random);
      walkers.unload(tally.counts);
      expect(tally.totals()[band]).toBeGreaterThan(0);
      expect(tally.totals().reduce((sum, count) => sum + count)).toBe(proposals);
      expect(state.join()).toBe(model.move.stateWith((site) => state[site]).join());
      reload(walkers, [state], 1);
    }
  });
});
