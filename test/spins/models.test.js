import { describe, expect, test } from "vitest";
import { exactByClasses } from "../../dist/exact/class-sum.js";
import { exact, InputError, ising, maxcut, potts, qubo, readGraph, sample } from "../../dist/index.js";
import { kaufman } from "../../dist/models/spins/kaufman.js";
import { expectAgreement } from "../support/exact-chains.js";
import { allStates, gaussian, plusOrMinusOne, randomGraph, randomOf } from "../support/spins.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const glass = randomGraph({ vertices: 6, edges: 9, weight: gaussian, field: gaussian });
const overEdges = (term) =>
  sum(Array.from(glass.weights, (weight, edge) => weight * term(glass.from[edge], glass.to[edge])));
const overFields = (term) => sum(Array.from(glass.fields, (field, site) => field * term(site)));
const groundEnergy = (model) => model.energy(model.start("ordered"));

describe("energies", () => {
  test.each([
    [
      ising({ graph: glass }),
      (spins) => -overEdges((from, to) => spins[from] * spins[to]) - overFields((site) => spins[site]),
    ],
    [
      potts({ q: 3, graph: glass }),
      (colours) =>
        -overEdges((from, to) => +(colours[from] === colours[to])) -
        overFields((site) => +(colours[site] === 0)),
    ],
    [maxcut({ graph: glass }), (sides) => overEdges((from, to) => sides[from] * sides[to])],
    [
      qubo({ problem: { ...glass, linear: glass.fields, offset: 2.5 } }),
      (bits) => 2.5 + overEdges((from, to) => bits[from] * bits[to]) + overFields((site) => bits[site]),
    ],
  ])("follow their definitions in every state (%#)", (model, energyOf) => {
    const states = allStates(model);
    expect(Math.log(new Set(states.map(String)).size)).toBeCloseTo(model.logStateCount, 12);
    for (const state of states)
      expect(model.energy(state)).toBeCloseTo(energyOf(model.configuration(state)), 12);
  });

  test.each([
    [{ lattice: [2, 2] }, -8],
    [{ lattice: [4, 4] }, -32],
    [{ lattice: [3, 1, 5] }, -30],
    [{ lattice: [3, 4, 5] }, -180],
    [{ lattice: [3, 4, 5], boundary: "open" }, -133],
    [{ lattice: [1], field: 0.5 }, -0.5],
    [{ n: 9, p: 1 }, -4],
  ])("of aligned spins count the bonds of %j", (options, energy) => {
    expect(groundEnergy(ising(options))).toBeCloseTo(energy, 12);
  });

  test("an Erdős–Rényi graph has the expected number of edges, and follows from its seed", () => {
    const edgesOf = (disorderSeed) => -groundEnergy(ising({ n: 1000, p: 0.01, disorderSeed })) * 10;
    expect(Math.abs(edgesOf(1) - 4995)).toBeLessThan(4 * Math.sqrt(4995));
    expect(edgesOf(1)).toBe(edgesOf(1));
    expect(edgesOf(1)).not.toBe(edgesOf(2));
  });
});

describe("exact answers", () => {
  test.each([
    [2, 2],
    [2, 5],
    [3, 3],
    [4, 3],
  ])("Kaufman's formula matches a sum over all states of %i×%i", (...lattice) => {
    for (const beta of [0, 1e-4, 0.2, Math.log(1 + Math.SQRT2) / 3, 0.7, 50, 1e6]) {
      const summed = ising({ lattice, coupling: 1.5 }).exact.compute(beta);
      const { logZ, means, energyVariance } = kaufman(lattice, 1.5).compute(beta);
      expect(logZ / summed.logZ).toBeCloseTo(1, 12);
      expect(means.energy).toBeCloseTo(summed.means.energy, 9);
      expect(energyVariance).toBeCloseTo(summed.energyVariance, 8);
    }
  });

  test("a large lattice has Onsager's critical energy and free energy", () => {
    const catalan = 0.915965594177219;
    const { logZ, means } = kaufman([4096, 4096], 1).compute(Math.log(1 + Math.SQRT2) / 2);
    expect(logZ / 4096 ** 2).toBeCloseTo(Math.LN2 / 2 + (2 * catalan) / Math.PI, 6);
    expect(means.energy / 4096 ** 2).toBeCloseTo(-Math.SQRT2, 3);
  });

  test("response functions are derivatives of log Z", () => {
    const [beta, field, step] = [0.3, 0.2, 1e-3];
    const at = (betaShift, fieldShift) =>
      exact(ising({ lattice: [3, 3], field: field + fieldShift }), { beta: beta + betaShift });
    const curvature = (logZ) => (logZ(step) - 2 * logZ(0) + logZ(-step)) / step ** 2;
    expect(at(0, 0).specificHeat).toBeCloseTo((beta ** 2 * curvature((shift) => at(shift, 0).logZ)) / 9, 4);
    expect(at(0, 0).susceptibility).toBeCloseTo(curvature((shift) => at(0, shift).logZ) / (9 * beta), 4);
  });

  test("two-colour Potts at twice the beta has the responses of Ising", () => {
    const spins = exact(ising({ lattice: [3, 3] }), { beta: 0.3 });
    const colours = exact(potts({ q: 2, lattice: [3, 3] }), { beta: 0.6 });
    expect(colours.binderCumulant).toBeCloseTo(spins.binderCumulant, 12);
    expect(colours.susceptibility).toBeCloseTo(2 * spins.susceptibility, 12);
    expect(colours.specificHeat).toBeCloseTo(spins.specificHeat, 12);
  });
});

describe("bands", () => {
  test.each([
    ising({ lattice: [3, 3] }),
    ising({ lattice: [3, 3], boundary: "open", coupling: -0.3 }),
    ising({ graph: randomGraph({ vertices: 8, edges: 12, weight: plusOrMinusOne }) }),
    potts({ q: 3, n: 6, p: 0.6 }),
  ])("hold one level each, at their centres (%#)", (model) => {
    const bands = model.bands();
    for (const energy of allStates(model).map(model.energy))
      expect(bands.energyAt(bands.of(energy) + 0.5)).toBeCloseTo(energy, 12);
  });

  test("skip the levels that parity forbids", () => {
    expect(ising({ lattice: [8, 8] }).bands().count).toBe(65);
  });

  test.each([undefined, 7])("reach as far as any move (count %s)", (count) => {
    const model = potts({ q: 3, graph: glass });
    const bands = model.bands(count);
    const crossed = allStates(model).flatMap((state) => {
      const energy = model.energy(state);
      return Array.from(
        glass.fields,
        (_, site) => bands.of(energy + model.move.energyChange(state, site, 0)) - bands.of(energy),
      );
    });
    expect(Math.max(...crossed.map(Math.abs))).toBeLessThanOrEqual(bands.reach);
  });
});

describe("runs match enumeration", () => {
  const cases = [
    [ising({ lattice: [1], field: 0.3 }), 1],
    [ising({ lattice: [2, 2] }), 0],
    [ising({ lattice: [5, 3] }), 0.35],
    [potts({ q: 3, lattice: [7], boundary: "open" }), 1],
    [potts({ q: 4, n: 5, p: 0.8, field: -0.5 }), 2],
  ];
  describe.each(["metropolis", "glauber", "multicanonical", "direct"])("%s", (sampler) => {
    test.each([...cases, [maxcut({ graph: glass }), 0.5]])("%#", async (model, beta) => {
      const { estimates, exact: truth } = await sample(model, {
        beta,
        sampler,
        sweeps: 600,
        seed: 1,
        threads: 1,
      });
      expectAgreement(estimates.energy, truth.meanEnergy);
      expectAgreement(estimates.magnetisationSquared, truth.meanMagnetisationSquared);
      expectAgreement(estimates.binderCumulant, truth.binderCumulant);
    });
  });

  test.each([
    ising({ lattice: [3, 3] }),
    potts({ q: 3, lattice: [3, 2] }),
    ising({ n: 8, p: 1, coupling: 8 }),
  ])("at β = 50 (%#)", async (model) => {
    const options = { beta: 50, sampler: "metropolis", start: "ordered", sweeps: 100, seed: 1 };
    const { estimates, exact: truth } = await sample(model, options);
    expectAgreement(estimates.energy, truth.meanEnergy);
  });
});

test("a worker rebuilds a graph's model, and makes the same draws", async () => {
  const model = ising({ graph: randomGraph({ vertices: 2000, edges: 6000, weight: gaussian }) });
  const options = { beta: 0.5, sampler: "metropolis", chains: 32, sweeps: 1000, seed: 2 ** 40 };
  const [one, two] = [
    await sample(model, { ...options, threads: 1 }),
    await sample(model, { ...options, threads: 2 }),
  ];
  expect(two.estimates).toEqual(one.estimates);
  expect(one.settings.model).toEqual({ kind: "ising", graph: { vertices: 2000, edges: 6000 } });
});

test("the best cut comes in the file's own labels", async () => {
  const graph = readGraph("b a 1\na 10 2\n10 __proto__ 3\n__proto__ b -1\n");
  const { best } = await sample(maxcut({ graph }), { beta: 1, sampler: "metropolis", sweeps: 100, seed: 1 });
  expect(best).toMatchObject({ cut: 5, energy: -5 });
  const sides = new Map(Object.entries(best.state));
  expect([...sides.keys()].sort()).toEqual(["10", "__proto__", "a", "b"]);
  expect([sides.get("a"), sides.get("__proto__")]).toEqual([-sides.get("10"), -sides.get("10")]);
});

test("ten colours at the transition: local moves are not called mixed", async () => {
  const options = {
    beta: Math.log(1 + Math.sqrt(10)),
    sampler: "metropolis",
    sweeps: 2000,
    seed: 1,
    threads: 1,
  };
  const { verdict } = await sample(potts({ q: 10, lattice: [64, 64] }), options);
  expect(verdict.status).not.toBe("mixed");
});

test("a disordered start draws every colour alike", () => {
  const model = potts({ q: 7, lattice: [100, 70] });
  const state = model.start("disordered", randomOf(1));
  for (let colour = 0; colour < 7; colour++)
    expect(Math.abs(model.move.count(state, colour) - 1000)).toBeLessThan(4 * Math.sqrt(1000));
});

test.each([
  [() => ising({}), /n is required, or else a lattice or a graph/],
  [() => ising({ n: 4, lattice: [2, 2] }), /only one of n and lattice/],
  [() => ising({ lattice: [2, 2], p: 0.5 }), /p applies only together with n/],
  [() => ising({ lattice: [2, 2, 2, 2] }), /one to three sides/],
  [() => ising({ lattice: [2.5] }), /side must be a whole number/],
  [() => ising({ lattice: [1e4, 1e4] }), /at most 67,108,864 sites/],
  [() => ising({ lattice: [4], boundary: "opne" }), /did you mean open/],
  [() => ising({ n: 1e6, p: 0.5 }), /at most 30,000,000 edges/],
  [() => potts({ q: 256, lattice: [4] }), /q must be .* to 255/],
  [() => potts({ q: 3, n: 9, field: 1 }), /no coupling or field/],
  [() => ising({ graph: { vertices: 2, from: [0], to: [2] } }), /edge's end must be .* to 1/],
  [() => ising({ graph: { vertices: 2, from: [1], to: [1] } }), /to itself/],
  [
    () => ising({ graph: { vertices: 2, from: [0], to: [1], weights: [Number.NaN] } }),
    /weights must be a number/,
  ],
  [() => exact(potts({ q: 3, lattice: [8, 8] }), { beta: 1 }), /exact sums reach/],
])("bad input is refused (%#)", (build, cause) => {
  expect(build).toThrow(InputError);
  expect(build).toThrow(cause);
});

test.each([
  ising({ lattice: [5, 3], field: 0.1 }),
  ising({ n: 15, p: 0.3, coupling: -3 }),
  potts({ q: 3, lattice: [3, 3] }),
  potts({ q: 20, lattice: [3], field: -0.4 }),
])("sums in blocks equal sums state by state: $description", (model) => {
  for (const beta of [0, 0.5, 50]) {
    const [blocked, plain] = [model.exact, exactByClasses(model)].map((sum) => sum.compute(beta));
    const figures = ({ logZ, means, energyVariance, orderParameter }) => [
      logZ,
      energyVariance,
      ...Object.values(means),
      ...orderParameter.probabilities,
    ];
    for (const [index, figure] of figures(plain).entries())
      expect(Math.abs(figures(blocked)[index] - figure)).toBeLessThanOrEqual(1e-9 * Math.abs(figure) + 1e-13);
  }
});
