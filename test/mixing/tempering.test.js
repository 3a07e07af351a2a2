import { afterEach, describe, expect, test, vi } from "vitest";
import { beg, InputError, ising, mixing, mixingBySize, potts } from "../../dist/index.js";
import { DampenedPath } from "../../dist/samplers/tempering/dampening.js";
import { Rungs } from "../../dist/samplers/tempering/rungs.js";
import { RungDraw } from "../../dist/samplers/tempering/simulated.js";
import { range } from "../support/chains.js";
import { equienergy } from "../support/cli.js";
import { reversibleSpectrum, withHolding } from "../support/dense.js";

const BETA = 3.2;
const BETAS = [0.4, 2, BETA];
const SIMULATED = { sampler: "simulated-tempering", beta: BETA, betas: BETAS };
const DAMPENED = { ...SIMULATED, dampening: true };
const PARALLEL = { ...SIMULATED, sampler: "parallel-tempering" };

const sum = (values) => values.reduce((total, value) => total + value, 0);
const factorial = (value) => (value < 2 ? 1 : value * factorial(value - 1));
const log10GapOf = (rows) => Math.log10(1 - reversibleSpectrum(rows)[1]);

function tuples(base, length) {
  return range(base ** length, (index) => range(length, (place) => Math.floor(index / base ** place) % base));
}

/** Mean-field Potts from its definition, on all counts: each rung's law and its lazy Metropolis matrix. */
function denseRungs(q, n, { betas, dampening }) {
  const states = tuples(n + 1, q).filter((counts) => sum(counts) === n);
  const ways = states.map((counts) => counts.reduce((rest, count) => rest / factorial(count), factorial(n)));
  const energies = states.map((counts) => -sum(counts.map((count) => count ** 2)) / (2 * n));
  const proposal = (from, to) => {
    const change = states[to].map((count, colour) => count - states[from][colour]);
    return sum(change.map(Math.abs)) === 2 ? states[from][change.indexOf(-1)] / n / (q - 1) : 0;
  };
  const rungs = betas.map((beta) => {
    const masses = ways.map(
      (own, at) => own ** (dampening ? beta / BETA : 1) * Math.exp(-beta * energies[at]),
    );
    const ratio = (from, to) => masses[to] / ways[to] / (masses[from] / ways[from]);
    const rate = (from, to) => (proposal(from, to) * Math.min(ratio(from, to), 1)) / 2;
    return {
      law: masses.map((mass) => mass / sum(masses)),
      rows: withHolding(range(states.length, (from) => range(states.length, (to) => rate(from, to)))),
    };
  });
  return { energies, rungs };
}

/** Draw, update, draw, on counts × rung. */
function denseSimulated({ energies, rungs }) {
  const pairs = rungs.flatMap(({ law }) => energies.map((_, state) => ({ law, state })));
  const drawn = (law, state) => law[state] / sum(rungs.map((rung) => rung.law[state]));
  return pairs.map(({ state: from }) =>
    pairs.map(
      (to) =>
        sum(rungs.map(({ law, rows }) => drawn(law, from) * rows[from][to.state])) * drawn(to.law, to.state),
    ),
  );
}

function denseParallel({ energies, rungs }) {
  const states = tuples(energies.length, rungs.length);
  const mass = (replicas) => rungs.reduce((product, { law }, rung) => product * law[replicas[rung]], 1);
  const rate = (from, to) => {
    const changed = range(rungs.length, (rung) => rung).filter((rung) => from[rung] !== to[rung]);
    const [low, high] = changed;
    if (changed.length === 1) return rungs[low].rows[from[low]][to[low]] / 2 / rungs.length;
    const isSwap =
      changed.length === 2 && high === low + 1 && from[low] === to[high] && from[high] === to[low];
    return isSwap ? Math.min(mass(to) / mass(from), 1) / 4 / (rungs.length - 1) : 0;
  };
  return { rows: withHolding(states.map((from) => states.map((to) => rate(from, to)))), states, mass };
}

afterEach(() => vi.restoreAllMocks());

describe("against dense matrices written from the definitions", () => {
  test.each([
    [3, 5, SIMULATED],
    [3, 5, DAMPENED],
    [4, 3, DAMPENED],
    [2, 11, SIMULATED],
  ])("simulated tempering on counts × rung, q = %i, N = %i, %j", (q, n, options) => {
    const expected = log10GapOf(denseSimulated(denseRungs(q, n, options)));
    expect(mixing(potts({ q, n }), options).log10Gap).toBeCloseTo(expected, 9);
  });

  test.each([
    [3, 3, [1, BETA]],
    [2, 4, BETAS],
  ])("parallel tempering and the conductance of its cut, q = %i, N = %i", (q, n, betas) => {
    const dense = denseRungs(q, n, { betas });
    const { rows, states, mass } = denseParallel(dense);
    const found = mixing(potts({ q, n }), { ...PARALLEL, betas });
    expect(found.log10Gap).toBeCloseTo(log10GapOf(rows), 9);

    const { energy, replicas, log10Mass } = found.bandCut;
    const isInside = states.map(
      (own) => own.filter((at) => dense.energies[at] < energy - 1e-9).length <= replicas,
    );
    const inside = sum(states.map((own, at) => isInside[at] * mass(own)));
    const leaving = rows.map((row) => sum(row.filter((_, to) => !isInside[to])));
    const flow = sum(states.map((own, at) => isInside[at] * mass(own) * leaving[at]));
    expect(10 ** log10Mass).toBeCloseTo(Math.min(inside, 1 - inside), 10);
    expect(10 ** found.log10GapUpperBound).toBeCloseTo(flow / inside / (1 - inside), 10);
  });
});

describe.each([
  ["Potts", potts({ q: 3, n: 3 }), [SIMULATED, DAMPENED, PARALLEL, { ...SIMULATED, move: "glauber" }]],
  ["Curie–Weiss in a field", ising({ n: 8, field: 0.1 }), [SIMULATED, DAMPENED, PARALLEL]],
  ["Blume–Emery–Griffiths", beg({ n: 3, k: 1.1 }), [SIMULATED, DAMPENED, PARALLEL]],
  ["a lattice", ising({ lattice: [2, 2] }), [SIMULATED, { ...PARALLEL, betas: [1] }]],
])("on %s", (_, model, chains) => {
  test.each(chains)("%j keeps its law, and its bound lies above its gap", (options) => {
    const found = mixing(model, { ...options, measure: ["gap", "bound", "bias"] });
    expect(found.stationaryBias).toBeLessThan(1e-12);
    expect(found.log10Gap).toBeLessThanOrEqual(found.log10GapUpperBound + 1e-9);
    expect(found.log10GapUpperBound).toBeLessThanOrEqual(found.log10CheegerUpperBound + 1e-9);
    expect(found.kinds).toMatchObject({ log10Gap: "exact", log10GapUpperBound: "upper bound" });
  });
});

test("with a band for each class, the bound on simulated tempering is its symmetric gap", () => {
  const options = { ...SIMULATED, betas: undefined, levels: 1000, measure: ["gap", "bound"] };
  const found = mixing(potts({ q: 2, n: 30 }), options);
  expect(found.log10GapUpperBound).toBeCloseTo(found.log10SymmetricGap, 9);
});

test.each([2, 7, 40])("the bound summed for all rungs at once is the replayed one, on %i bands", (levels) => {
  const model = potts({ q: 3, n: 40 });
  const summed = mixing(model, { ...SIMULATED, levels, measure: "bound" });
  // With no entropy to dampen, the dampened chain is the plain one, and its bound is found by replay.
  vi.spyOn(DampenedPath.prototype, "entropy").mockReturnValue(0);
  const replayed = mixing(potts({ q: 3, n: 40 }), { ...DAMPENED, levels, measure: "bound" });
  expect(summed.log10GapUpperBound).toBeCloseTo(replayed.log10GapUpperBound, 9);
  expect(summed.log10BandConductance).toBeCloseTo(replayed.log10BandConductance, 9);
});

describe("a fault in the simulator's own rule leaves no gap, and shows as bias", () => {
  const expectBroken = (options) => {
    const found = mixing(potts({ q: 3, n: 4 }), options);
    expect(found.log10Gap).toBeNull();
    expect(found.stationaryBias).toBeGreaterThan(1e-4);
  };
  const distort = (owner, method, change) => {
    const sound = owner.prototype[method];
    vi.spyOn(owner.prototype, method).mockImplementation(function (...given) {
      return sound.apply(this, change(...given));
    });
  };

  test("in the draw of a rung", () => {
    distort(RungDraw, "draw", (energy, chance) => [1.05 * energy, chance]);
    expectBroken(SIMULATED);
  });

  test("in the dampened update", () => {
    distort(DampenedPath, "step", ({ beta }) => new Rungs([1.05 * beta]).weights());
    expectBroken(DAMPENED);
  });

  test("in a swap", () => {
    distort(Rungs, "exchangeLogRatio", (rung, energy, other, otherEnergy) => [
      rung,
      otherEnergy,
      other,
      energy,
    ]);
    expectBroken(PARALLEL);
  });
});

test("on Curie–Weiss the default ladder keeps pace with N, and a fixed one does not", () => {
  const models = [50, 100, 200, 400].map((n) => ising({ n }));
  const shapeWith = (rungs) =>
    mixingBySize(models, { sampler: "simulated-tempering", beta: 2, rungs }).fits.log10Gap.shape;
  expect(shapeWith(undefined)).toBe("polynomial");
  expect(shapeWith(2)).toBe("exponential");
});

test("parallel tempering past the exact limit gives its bound, its ladder and the reason", () => {
  const { stdout } = equienergy("mixing potts --q 3 --n 100 --beta 2.8 --sampler parallel-tempering");
  expect(stdout).toMatch(/parallel-tempering, rungs 11$/m);
  expect(stdout).toMatch(/^gap +– +the exact gap needs about .* states, past the limit/m);
  expect(stdout).toMatch(/upper bound on the gap$/m);
  expect(stdout).toMatch(/cut: (at most|over) \d+ replicas below energy/);
});

test.each([
  [100, { ...PARALLEL, measure: "gap" }, /states, past the limit.*measure bound is cheaper/],
  [3000, { ...SIMULATED, betas: undefined }, /states × rungs, past the limit.*measure bound is cheaper/],
  [1e5, { ...DAMPENED, measure: "bound" }, /classes, past the limit/],
  [6, { ...PARALLEL, swaps: "even-odd" }, /not reversible/],
  [6, { ...PARALLEL, move: "glauber", measure: "bound" }, /needs the metropolis move/],
  [6, { ...SIMULATED, rungWeights: "learned" }, /exact ones/],
  [6, { ...SIMULATED, rungs: 4 }, /either betas or rungs/],
  [6, { ...SIMULATED, betas: [BETA] }, /needs a rung below beta/],
])("N = %i with %j is refused", (n, options, cause) => {
  const request = () => mixing(potts({ q: 3, n }), options);
  expect(request).toThrow(InputError);
  expect(request).toThrow(cause);
});
