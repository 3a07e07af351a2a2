import { exact, ising, mixing, sample, siteModel } from "equienergy";
import { expect, test } from "vitest";
import { expectAgreement } from "../support/exact-chains.js";

const SITES = 7;
const spin = (state, site) => 1 - 2 * state[(site + SITES) % SITES];
const ring = {
  sites: SITES,
  values: 2,
  energy: (state) =>
    state.reduce((sum, _, site) => sum - spin(state, site) * (0.7 * spin(state, site + 1) + 0.1), 0),
  energyChange: (state, site) =>
    2 * spin(state, site) * (0.7 * (spin(state, site - 1) + spin(state, site + 1)) + 0.1),
  energies: { lowest: -5.6, highest: 5.6, largestChange: 3 },
  observables: {
    magnetisation: (state) => state.reduce((sum, value) => sum + 1 - 2 * value, 0) / state.length,
  },
};
const builtIn = ising({ lattice: [SITES], coupling: 0.7, field: 0.1 });
const beta = 0.8;
const truth = exact(builtIn, { beta });

test.each([ring, { ...ring, energyChange: undefined }])(
  "a ring has the built-in ring's law and gap (%#)",
  (definition) => {
    const model = siteModel(definition);
    const law = exact(model, { beta });
    for (const name of ["logZ", "meanEnergy", "meanMagnetisation", "specificHeat"])
      expect(law[name]).toBeCloseTo(truth[name], 10);
    for (const sampler of ["metropolis", "glauber"])
      expect(mixing(model, { beta, sampler }).log10Gap).toBeCloseTo(
        mixing(builtIn, { beta, sampler }).log10Gap,
        7,
      );
  },
);

test.each([
  "auto",
  "glauber",
  "parallel-tempering",
  "simulated-tempering",
  "equi-energy",
  "multicanonical",
  "wang-landau",
  "umbrella",
  "ebbers-lowe",
])("%s runs it", async (sampler) => {
  const sweeps = sampler === "ebbers-lowe" ? 300 : 1500;
  const { estimates } = await sample(siteModel(ring), { beta, sampler, sweeps, seed: 1 });
  expectAgreement(estimates.energy, truth.meanEnergy);
  expectAgreement(estimates.magnetisation, truth.meanMagnetisation);
});

test.each([
  [{ energyChange: () => 1 }, /energyChange gives 1 where site \d goes from \d to \d, but energy changes by/],
  [{ energies: { ...ring.energies, largestChange: 1 } }, /more than largestChange/],
  [{ energy: () => Number.NaN }, /energy returned NaN at \[/],
  [{ values: 1 }, /values must be a whole number from 2/],
  [{ energychange: () => 0 }, /did you mean energyChange/],
])("a faulty definition is refused (%#)", (fault, message) => {
  expect(() => siteModel({ ...ring, ...fault })).toThrow(message);
});

test("a huge penalty does not round away the energy of the states beyond it", async () => {
  const penalised = (size) => {
    const penalty = (first, second) => (first === 0 && second === 0 ? size : 0);
    return {
      sites: SITES,
      values: 2,
      energy: (state) => ring.energy(state) + penalty(state[0], state[1]),
      energyChange: (state, site, value) =>
        ring.energyChange(state, site) +
        (site < 2 ? penalty(value, state[1 - site]) - penalty(state[0], state[1]) : 0),
    };
  };
  const { meanEnergy, specificHeat } = exact(siteModel(penalised(100)), { beta });
  for (const huge of [penalised(1e18), { ...penalised(1e100), energyChange: undefined }]) {
    const law = exact(siteModel(huge), { beta });
    expect(law.meanEnergy).toBeCloseTo(meanEnergy, 10);
    expect(law.specificHeat).toBeCloseTo(specificHeat, 10);
    const { estimates } = await sample(siteModel(huge), {
      beta,
      sampler: "metropolis",
      sweeps: 500,
      seed: 1,
    });
    expectAgreement(estimates.energy, meanEnergy);
  }
});
