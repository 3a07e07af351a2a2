import { Matrix, solve } from "ml-matrix";
import { describe, expect, test } from "vitest";
import {
  ChainBuilder,
  log10HittingProbabilities,
  log10HittingTimes,
  logStationaryLaw,
  planElimination,
} from "../../dist/exact/chain/index.js";
import { IteratedSolver } from "../../dist/exact/chain/iterated-solver.js";
import { InputError } from "../../dist/index.js";
import { biasedWalk, chainFromRows, chainOf, doubleWell, range } from "../support/chains.js";
import { randomRows } from "../support/dense.js";

function expectClose(actual, expected, digits = 10) {
  expect(actual.length).toBe(expected.length);
  const worst = expected.reduce((most, value, index) => Math.max(most, Math.abs(actual[index] - value)), 0);
  expect(worst).toBeCloseTo(0, digits);
}

test("the builder merges repeated columns and drops self loops", () => {
  const builder = new ChainBuilder(3, 0);
  for (const [column, rate] of [
    [2, 0.25],
    [0, 0.5],
    [1, 0],
    [2, 0.125],
  ])
    builder.add(column, rate);
  builder.endRow();
  builder.add(2, 0.5);
  builder.endRow();
  expect(() => builder.add(3, 0.5)).toThrow(RangeError);
  expect(() => builder.build()).toThrow(RangeError);
  builder.endRow();
  const { rowStart, columns, rates } = builder.build();
  expect([[...rowStart], [...columns], [...rates]]).toEqual([
    [0, 1, 2, 2],
    [2, 2],
    [0.375, 0.5],
  ]);
});

// The sizes straddle the kernel's tiles and panels.
describe.each([
  [3, 1],
  [6, 0.3],
  [49, 1],
  [50, 1],
  [103, 0.9],
  [150, 0],
  [150, 0.01],
  [201, 0.03],
])("a random chain of %i states and density %f", (size, density) => {
  const rows = randomRows(size, density, size);
  const chain = chainFromRows(rows);
  const solveFrom = (first, right) => {
    const system = Matrix.eye(size)
      .sub(rows)
      .subMatrix(first, size - 1, first, size - 1);
    return solve(system, Matrix.columnVector(right.slice(first)))
      .to1DArray()
      .map(Math.log10);
  };

  test("has the hitting times of a dense solve", () => {
    expectClose(
      log10HittingTimes(chain, [0]).slice(1),
      solveFrom(
        1,
        range(size, () => 1),
      ),
      8,
    );
  });

  test("has the hitting probabilities of a dense solve", () => {
    const expected = solveFrom(
      2,
      rows.map((row) => row[0]),
    );
    expectClose(log10HittingProbabilities(chain, [0], [1]).slice(2), expected, 8);
  });

  test("keeps its stationary law", () => {
    const logLaw = logStationaryLaw(chain);
    expectClose(Matrix.rowVector(logLaw.map(Math.exp)).mmul(rows).to1DArray().map(Math.log), logLaw);
  });

  test("slowed down by 1e-290 takes that much longer", () => {
    const slowed = { ...chain, rates: chain.rates.map((rate) => rate * 1e-290) };
    const expected = log10HittingTimes(chain, [0]).map((log10Time) => log10Time + 290);
    expectClose(log10HittingTimes(slowed, [0]).slice(1), expected.slice(1), 9);
    expectClose(logStationaryLaw(slowed), logStationaryLaw(chain), 9);
  });
});

test("exits of 1e-130 and 3e-130 are taken one to three, after 2.5e129 steps", () => {
  const chain = chainFromRows([
    [1, 1e-130, 3e-130],
    [0, 1, 0],
    [0, 0, 1],
  ]);
  expect(10 ** log10HittingProbabilities(chain, [1])[0]).toBeCloseTo(0.25, 14);
  expect(10 ** log10HittingProbabilities(chain, [2])[0]).toBeCloseTo(0.75, 14);
  expect(log10HittingTimes(chain, [1, 2])[0]).toBeCloseTo(Math.log10(2.5e129), 12);
  expect([...log10HittingTimes(chain, [1])]).toEqual([Infinity, -Infinity, Infinity]);
});

test("a trap beyond the target does not make the hitting time infinite", () => {
  const chain = chainFromRows([
    [0.9, 0.1, 0],
    [0, 0, 1],
    [0, 0, 1],
  ]);
  expect(log10HittingTimes(chain, [1])[0]).toBeCloseTo(1, 14);
});

test("killing ends the wait", () => {
  const chain = chainOf(2, (state) => (state === 0 ? [[1, 0.1]] : [[-1, 0.01]]));
  expect(10 ** log10HittingTimes(chain, [])[0]).toBeCloseTo(110, 10);
});

test.each([5, 40, 300])("the passage time over a barrier of %i is right to 1e-10", (barrier) => {
  const { chain, origin, targets, passageTime } = doubleWell(barrier, 120, 50);
  expect(10 ** log10HittingTimes(chain, targets)[origin] / passageTime).toBeCloseTo(1, 10);
});

test("answers beyond the range of a double keep their digits", () => {
  const size = 2000;
  const { chain, logWeights } = biasedWalk(size, 0.05, 0.5);
  expectClose(
    logStationaryLaw(chain),
    logWeights.map((logWeight) => logWeight + Math.log(0.9)),
    8,
  );
  expect(log10HittingProbabilities(chain, [size - 1], [0])[1]).toBeCloseTo(Math.log10(9) - (size - 1), 8);
  expect(log10HittingTimes(chain, [size - 1])[0]).toBeCloseTo(size - 1 - Math.log10(0.5 * 0.81), 8);
});

test("a chain that would fill in is refused before any arithmetic", () => {
  const size = 2 ** 17;
  const hypercube = chainOf(size, (state) => range(17, (bit) => [state ^ (1 << bit), 1 / 17]));
  expect(() => planElimination(hypercube)).toThrow(InputError);
  expect(() => planElimination(hypercube)).toThrow(/131,072 states needs .* the limit is/);
});

test.each([
  ["a star", (state) => (state === 0 ? range(19_999, (leaf) => [leaf + 1, 1e-5]) : [[0, 0.5]])],
  [
    "a tree",
    (state) =>
      [(state - 1) >> 1, 2 * state + 1, 2 * state + 2]
        .filter((to) => to >= 0 && to < 20_000)
        .map((to) => [to, 0.25]),
  ],
  [
    "a line with restarts",
    (state) => [
      [0, 0.1],
      [Math.min(state + 1, 19_999), 0.5],
    ],
  ],
])("%s is eliminated with little fill", (_, movesOf) => {
  expect(planElimination(chainOf(20_000, movesOf)).factorStart.at(-1)).toBeLessThan(20 * 20_000);
});

test("a wide band is eliminated end to end, at little more than its own cost", () => {
  const [size, reach] = [2000, 150];
  const logWeights = range(size, (state) => 30 * Math.cos(state / 200));
  const chain = chainOf(size, (state) =>
    range(2 * reach + 1, (offset) => state + offset - reach)
      .filter((to) => to >= 0 && to < size)
      .map((to) => [to, Math.exp(Math.min(logWeights[to] - logWeights[state], 0)) / (2 * reach)]),
  );
  expect(planElimination(chain).operations).toBeLessThan(4 * size * reach ** 2);
  const logLaw = logStationaryLaw(chain);
  expectClose(
    logLaw.map((logMass) => logMass - logLaw[0] + logWeights[0]),
    logWeights,
  );
});

test("a dense bipartite chain is planned, though its dissection would not fit", () => {
  const side = 800;
  const size = 2 * side;
  const rowStart = Int32Array.from(range(size + 1), (state) => state * side);
  const columns = new Int32Array(size * side).map(
    (_, entry) => (entry % side) + (entry < side * side ? side : 0),
  );
  expect(planElimination({ size, rowStart, columns }).mostWaiting).toBeLessThan(size ** 2);
});

test("iteration gives the visits of elimination, or nothing where it cannot prove them", () => {
  const solverOf = (chain) => new IteratedSolver(chain, new Uint8Array(chain.size).fill(1, 0, 1), 1000, true);
  const mixed = chainOf(50, (state) => [
    [(state + 1) % 50, 0.3 + state / 200],
    [(3 * state + 7) % 50, 0.2],
  ]);
  const logLaw = logStationaryLaw(mixed);
  const visits = solverOf(mixed).solve(new Float64Array(50).fill(0.3, 1, 2).fill(0.2, 7, 8));
  for (let state = 1; state < 50; state++)
    expect(Math.log(visits[state])).toBeCloseTo(logLaw[state] - logLaw[0], 8);
  expect(solverOf(biasedWalk(60, 0.4, 0.1).chain).unitSolution).toBeUndefined();
});
