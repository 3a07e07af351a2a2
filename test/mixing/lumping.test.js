import { describe, expect, test } from "vitest";
import { localStep } from "../../dist/core/local-step.js";
import { Random, seededWords } from "../../dist/core/random.js";
import { Boltzmann } from "../../dist/core/weight.js";
import { iteratedGap, log10DirichletEigenvalue, spectralGap } from "../../dist/exact/chain/index.js";
import { subjectFrom } from "../../dist/exact/mixing/options.js";
import { SectorChain } from "../../dist/exact/mixing/sector-chain.js";
import { sectorsOf } from "../../dist/exact/mixing/sectors.js";
import { ising, mixing, potts } from "../../dist/index.js";
import { AllStates } from "../../dist/models/all-states.js";
import { CurieWeiss } from "../../dist/models/mean-field-spins/curie-weiss.js";
import { samplerNamed } from "../../dist/samplers/registry.js";
import { reversibleSpectrum } from "../support/dense.js";
import { afterStages, pointLaw } from "../support/exact-chains.js";

const CHAINS = [
  { sampler: "metropolis" },
  { sampler: "glauber" },
  { sampler: "multicanonical" },
  { sampler: "ebbers-lowe" },
  { sampler: "ebbers-lowe", levels: 2, memory: "distinct" },
];

/** Mean-field Potts site by site, with no symmetry used. */
function everyConfiguration(q, n) {
  const lumped = potts({ q, n });
  const countsOf = (colours) =>
    new Int32Array(q).map((_, own) => colours.filter((colour) => colour === own).length);
  const energy = (colours) => lumped.energy(countsOf(colours));
  const recoloured = (colour, alternative) => (colour + 1 + alternative) % q;
  const model = {
    description: "every configuration",
    sites: n,
    starts: ["ordered"],
    observables: lumped.observables,
    orderParameter: lumped.orderParameter,
    start: () => new Uint8Array(n),
    energy,
    observe: (colours, values) => lumped.observe(countsOf(colours), values),
    bands: (count) => lumped.bands(count),
    move: {
      alternatives: q - 1,
      energyChange: (colours, site, alternative) =>
        energy(colours.with(site, recoloured(colours[site], alternative))) - energy(colours),
      apply(colours, site, alternative) {
        colours[site] = recoloured(colours[site], alternative);
      },
    },
  };
  return { ...model, classes: new AllStates(model, model.start) };
}

/** The same model, left to find its sectors by shuffling. */
function withoutSectors(model) {
  const { classes } = model;
  const plain = { count: classes.count, forEach: classes.forEach.bind(classes), shuffle: classes.shuffle };
  return Object.create(model, { classes: { value: plain } });
}

function expectSame(found, expected, fields) {
  for (const field of fields) expect(found[field], field).toBeCloseTo(expected[field], 8);
}

describe.each(CHAINS)("%o", (chain) => {
  const options = { ...chain, beta: 2.9, measure: ["gap", "bound", "escape", "distance"] };
  const SHARED = [
    "log10Gap",
    "log10GapUpperBound",
    "log10BandConductance",
    "log10EscapeSteps",
    "mixingSteps",
  ];

  test("the lumped chain has the figures of the chain on all configurations", () => {
    expectSame(mixing(potts({ q: 3, n: 5 }), options), mixing(everyConfiguration(3, 5), options), SHARED);
  });

  test.each([
    [2, 9],
    [3, 10],
    [4, 7],
  ])("sectors agree with every count vector, at q = %i and N = %i", (q, n) => {
    const model = potts({ q, n });
    expectSame(mixing(model, options), mixing(withoutSectors(model), options), [
      ...SHARED,
      "log10SymmetricGap",
    ]);
  });

  test("the gap is that of the dense matrix of the unaltered steps", () => {
    const model = potts({ q: 3, n: 7 });
    const { stages } = samplerNamed(chain.sampler).frozenChain(model, 2.9, chain);
    const states = [];
    sectorsOf(withoutSectors(model)).pinned.forEach((state) => void states.push(state.slice()));
    const rows = states.map((from) => {
      const law = afterStages(pointLaw(from), stages);
      return states.map((to) => law.get(to.join())?.probability ?? 0);
    });
    expect(10 ** mixing(model, options).log10Gap).toBeCloseTo(1 - reversibleSpectrum(rows)[1], 11);
  });

  test("every bound holds", () => {
    const found = mixing(potts({ q: 3, n: 24 }), {
      ...options,
      measure: [...options.measure, "conductance"],
    });
    const { log10Gap, cheegerBounds, mixingBounds } = found;
    const ascending = [
      [cheegerBounds.log10Lower, log10Gap, cheegerBounds.log10Upper],
      [log10Gap, found.log10SymmetricGap, found.log10GapUpperBound, found.log10CheegerUpperBound],
      [Math.log10(found.mixingSteps), mixingBounds.log10Upper],
    ];
    for (const values of ascending)
      expect(values).toEqual(values.toSorted((first, second) => first - second));
  });
});

test("Curie–Weiss, with nothing but its classes, is two-colour Potts at twice the beta", () => {
  for (const sampler of ["metropolis", "ebbers-lowe"]) {
    const measure = ["gap", "bound", "distance"];
    expectSame(
      mixing(new CurieWeiss(41, 0), { sampler, measure, beta: 1.2 }),
      mixing(potts({ q: 2, n: 41 }), { sampler, measure, beta: 2.4 }),
      ["log10Gap", "log10SymmetricGap", "log10GapUpperBound", "mixingSteps"],
    );
  }
});

test("Glauber dynamics on a ring of spins has its known gap", () => {
  const [sites, beta] = [12, 0.7];
  const { log10Gap } = mixing(ising({ lattice: [sites] }), { sampler: "glauber", beta });
  expect(log10Gap).toBeCloseTo(Math.log10((1 - Math.tanh(2 * beta)) / sites), 8);
});

test("iterating agrees with eliminating, and declines a gap that it cannot resolve", () => {
  const chainAt = (beta, sector) => {
    const model = potts({ q: 5, n: 16 });
    const { matrix, logWeights } = new SectorChain(subjectFrom(model, { beta }), sectorsOf(model)[sector]);
    return [matrix, logWeights];
  };
  expect(iteratedGap(...chainAt(4, "symmetric")).log10Gap).toBeCloseTo(
    spectralGap(...chainAt(4, "symmetric")).log10Gap,
    8,
  );
  expect(iteratedGap(...chainAt(5, "odd")).log10Gap).toBeCloseTo(
    log10DirichletEigenvalue(...chainAt(5, "odd")),
    7,
  );
  expect(iteratedGap(...chainAt(14, "odd"))).toBeUndefined();
});

describe("a broken rule", () => {
  const metropolisAt = (factor) => ({
    name: "custom",
    frozenChain: (model, beta) => ({
      stages: [{ probability: 0.5, step: localStep(model, "metropolis", new Boltzmann(factor * beta)) }],
      logWeight: (energy) => -beta * energy,
    }),
  });
  const model = potts({ q: 3, n: 12 });

  test("is given no gap, and its bias is reported unasked", () => {
    const found = mixing(model, { sampler: metropolisAt(1.001), beta: 2.9 });
    expect(found.log10Gap).toBeNull();
    expect(found.notes.log10Gap).toMatch(/detailed balance/);
    expect(found.stationaryBias).toBeGreaterThan(1e-4);
  });

  test("differs from a sound one, whose replayed bound is the directly summed one", () => {
    const options = { beta: 2.9, measure: ["gap", "bound", "bias"] };
    const found = mixing(model, { ...options, sampler: metropolisAt(1) });
    expect(found.stationaryBias).toBeLessThan(1e-12);
    expectSame(found, mixing(model, options), ["log10Gap", "log10GapUpperBound", "log10BandConductance"]);
  });
});

test.each(CHAINS)("simulated escapes of %o take the exact mean time", (chain) => {
  const [n, beta, runs] = [15, 2.9, 1500];
  const model = potts({ q: 3, n });
  const { stages } = samplerNamed(chain.sampler).frozenChain(model, beta, chain);
  const random = new Random(seededWords(7));
  const times = Array.from({ length: runs }, () => {
    const counts = new Int32Array(3).fill(n / 3);
    let steps = 0;
    for (; 3 * Math.max(...counts) < 2 * n; steps++) {
      for (const { probability, step } of stages) if (random.uniform() < probability) step(counts, random);
    }
    return steps;
  });
  const mean = times.reduce((sum, time) => sum + time) / runs;
  const error = Math.sqrt(times.reduce((sum, time) => sum + (time - mean) ** 2, 0)) / runs;
  const exact = 10 ** mixing(model, { ...chain, beta, measure: "escape" }).log10EscapeSteps;
  expect(Math.abs(mean - exact)).toBeLessThan(4 * error);
});
