import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { analyseChain, InputError } from "../../dist/index.js";
import { range } from "../support/chains.js";
import { equienergy } from "../support/cli.js";

const harmonic = (count) => range(count, (index) => 1 / (index + 1)).reduce((sum, term) => sum + term);

const ehrenfest = (balls) => ({
  start: 0,
  moves: (left) => [
    [left, 1 / 2],
    [left + 1, (balls - left) / (2 * balls)],
    [left - 1, left / (2 * balls)],
  ],
});

test("Ehrenfest's urn has its known gap and return time", () => {
  const found = analyseChain(ehrenfest(40), { from: 1, to: [0] });
  expect(found.states).toHaveLength(41);
  expect(found.gap).toBeCloseTo(1 / 40, 12);
  // By Kac's formula, 2^40 = 1 + ½ × the mean time from 1.
  expect(10 ** found.log10EscapeSteps / (2 * (2 ** 40 - 1))).toBeCloseTo(1, 10);
});

test("a shuffle without reversibility, past the dense limit, has its known gap and hitting time", () => {
  const moves = ([top, ...rest]) => range(6, (place) => [rest.toSpliced(place, 0, top), 1 / 6]);
  const found = analyseChain({ start: range(6), moves }, { to: ([top]) => top === 5 });
  expect([found.states.length, found.from, found.kinds.log10Gap]).toEqual([
    720,
    "[0 1 2 3 4 5]",
    "approximate",
  ]);
  expect(found.gap).toBeCloseTo(2 / 6, 8);
  expect(10 ** found.log10EscapeSteps).toBeCloseTo(6 * harmonic(5), 9);
});

test("a hypercube that elimination would fill in agrees with the urn onto which it lumps", () => {
  const bits = 14;
  const moves = (corner) => [[corner, 1 / 2], ...range(bits, (bit) => [corner ^ (1 << bit), 1 / (2 * bits)])];
  const ones = (corner) => corner.toString(2).replaceAll("0", "").length;
  const cube = analyseChain({ start: 0, moves }, { from: 1, to: [2 ** bits - 1], avoid: [0] });
  const urn = analyseChain(ehrenfest(bits), { to: [bits], avoid: [0] });
  expect(cube.gap).toBeCloseTo(1 / bits, 10);
  for (const field of ["meanSteps", "probability"]) {
    for (const index of [1, 500, 16_000])
      expect(cube.hitting[field][index] / urn.hitting[field][ones(Number(cube.states[index]))]).toBeCloseTo(
        1,
        7,
      );
  }
  expect(cube.cheegerBounds.log10Lower).toBeLessThan(cube.log10Gap);
});

test("a gap that rounding moves is withheld", () => {
  // Every eigenvalue of the winning streak but the first is zero; an eigensolver puts them on a circle.
  const streak = (top) => ({
    start: 0,
    moves: (wins) => [
      [0, 0.5],
      [Math.min(wins + 1, top), 0.5],
    ],
  });
  expect(analyseChain(streak(2)).gap).toBeCloseTo(1, 5);
  expect(analyseChain(streak(40))).toMatchObject({
    gap: null,
    notes: { log10Gap: expect.stringMatching(/rounding/) },
  });
});

test("states are the same if their contents or their names are", () => {
  const count = (chain) => analyseChain(chain).states.length;
  const swapping = (first, second) => ({ start: first, moves: () => [[second, 1]] });
  expect(count(swapping({ x: 1, y: 2 }, { y: 2, x: 1 }))).toBe(1);
  expect(count(swapping(new Set([1, 2]), new Set([2, 1])))).toBe(1);
  expect(count(swapping(new Set([1]), new Set([2])))).toBe(2);
  expect(count(swapping(["a b"], ["a", "b"]))).toBe(2);
  expect(count({ start: 0, moves: (place) => [[place + 1, 1]], name: (place) => place % 5 })).toBe(5);
});

test.each([
  [{ moves: () => [] }, {}, /a start or a list of states/],
  [{ states: [], moves: () => [] }, {}, /at least one state/],
  [{ start: 0, moves: () => [0, 1] }, {}, /moves\(0\): .*pairs/],
  [{ start: 0, moves: () => [[0, -0.5]] }, {}, /probability -0.5/],
  [{ start: 0, moves: () => [[0, 0.5]] }, {}, /row 0 sums to 0.5/],
  [{ start: 0, moves: () => [[undefined, 1]] }, {}, /cannot hold undefined/],
  [{ start: [1, 2], moves: (pair) => [[pair.reverse(), 1]] }, {}, /changed a state/],
  [{ start: 0, moves: (state) => state.x.y }, {}, /moves\(0\): it threw TypeError/],
  [ehrenfest(3), { to: () => false }, /no state passes/],
  [ehrenfest(3), { to: 2 }, /a list of states/],
])("bad chain %# is refused", (chain, options, cause) => {
  expect(() => analyseChain(chain, options)).toThrow(InputError);
  expect(() => analyseChain(chain, options)).toThrow(cause);
});

test("the command reads a chain from code", () => {
  const folder = mkdtempSync(join(tmpdir(), "equienergy-chain-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "swap.mjs");
  writeFileSync(file, "export default { start: [1, 2], moves: ([a, b]) => [[[b, a], 0.1], [[a, b], 0.9]] };");
  const found = equienergy(["mixing", "--chain", file, "--to", "[2 1]", "--json"]).json();
  expect([found.gap, found.log10EscapeSteps]).toEqual([expect.closeTo(0.2, 12), expect.closeTo(1, 12)]);
});

test("states that are strings can be given as they are, or by their own names", () => {
  const coin = {
    start: "heads",
    name: (side) => `<${side}>`,
    moves: () => [
      ["heads", 3 / 4],
      ["tails", 1 / 4],
    ],
  };
  for (const target of ["tails", "<tails>"])
    expect(10 ** analyseChain(coin, { to: [target] }).log10EscapeSteps).toBeCloseTo(4, 10);
});
