import { describe, expect, test } from "vitest";
import { analyseMatrix, InputError } from "../../dist/index.js";
import { range } from "../support/chains.js";
import { randomReversible, reversibleSpectrum } from "../support/dense.js";

const lazyCycle = (size, move) =>
  range(size, (from) => range(size, (to) => (to === from ? 1 - move : to === (from + 1) % size ? move : 0)));

test("two states that flip with probability 1e-20 have gap 2e-20", () => {
  const result = analyseMatrix([
    [1, 1e-20],
    [1e-20, 1],
  ]);
  expect(result.log10Gap).toBeCloseTo(Math.log10(2e-20), 12);
  expect(result.log10AbsoluteGap).toBe(result.log10Gap);
  expect(result.log10Conductance).toBeCloseTo(-20, 12);
  expect((result.mixingSteps * 2e-20) / Math.LN2).toBeCloseTo(1, 10);
  expect(result.kinds).toMatchObject({
    log10Gap: "exact",
    log10Conductance: "exact",
    mixingBounds: "bounds",
  });
});

test("two states that stay with probability 1e-20 have absolute gap 2e-20", () => {
  const { gap, log10AbsoluteGap, period, mixingSteps } = analyseMatrix([
    [1e-20, 1],
    [1, 1e-20],
  ]);
  expect([period, gap]).toEqual([1, expect.closeTo(2, 12)]);
  expect(log10AbsoluteGap).toBeCloseTo(Math.log10(2e-20), 12);
  expect((mixingSteps * 2e-20) / Math.LN2).toBeCloseTo(1, 10);
});

test("a swap has gap 2, absolute gap 0 and period 2", () => {
  const result = analyseMatrix([
    [0, 1],
    [1, 0],
  ]);
  expect(result).toMatchObject({ gap: expect.closeTo(2, 12), absoluteGap: 0, period: 2, mixingSteps: null });
  expect(result.notes.mixingSteps).toMatch(/period 2/);
});

test("an absorbing state beside a 2-cycle gives two classes, a law for each, and no mixing time", () => {
  const result = analyseMatrix([
    [1, 0, 0],
    [0, 0, 1],
    [0, 1, 0],
  ]);
  expect(result.classes.map(({ states, period, stationary }) => [states, period, [...stationary]])).toEqual([
    [["0"], 1, [1]],
    [["1", "2"], 2, [0.5, 0.5]],
  ]);
  expect(result).toMatchObject({ irreducible: false, stationary: null, gap: 0, mixingSteps: null });
  expect(result.notes.mixingSteps).toMatch(/2 closed classes/);
});

test("exits of 1e-130 and 3e-130 are reported without being asked for", () => {
  const { classes, hitting } = analyseMatrix([
    [1, 1e-130, 3e-130],
    [0, 1, 0],
    [0, 0, 1],
  ]);
  expect(classes.map(({ absorption }) => absorption?.[0])).toEqual([
    undefined,
    expect.closeTo(0.25, 12),
    expect.closeTo(0.75, 12),
  ]);
  expect(hitting.meanSteps[0] / 2.5e129).toBeCloseTo(1, 12);
});

test("a transient class sets the gap of a chain that drains into one state", () => {
  const result = analyseMatrix(
    [
      [0.5, 0.5, 0],
      [0.5, 0.5, 1e-60],
      [0, 0, 1],
    ],
    { from: 0 },
  );
  expect(result.log10Gap).toBeCloseTo(Math.log10(0.5e-60), 10);
  expect(result.log10EscapeSteps).toBeCloseTo(Math.log10(2e60), 10);
  expect((result.mixingSteps * 0.5e-60) / Math.log(4)).toBeCloseTo(1, 9);
});

test("the gambler's ruin has its textbook odds and duration", () => {
  const entries = range(11).flatMap((state) => [
    [state, Math.max(state - 1, 0), 1],
    [state, Math.min(state + 1, 10), 1],
  ]);
  const { hitting } = analyseMatrix({ size: 11, entries }, { normalise: true, to: 10, avoid: [0] });
  expect([...hitting.probability]).toEqual(range(11, (stake) => expect.closeTo(stake / 10, 12)));
  expect([...hitting.meanSteps]).toEqual(range(11, (stake) => expect.closeTo(stake * (10 - stake), 11)));
});

test("the absolute gap sees an eigenvalue near −1", () => {
  const { rows } = randomReversible(20, 0, 8);
  const restless = rows.map((row, state) => row.with(state, state === 0 ? 1e-4 : 0));
  const stochastic = restless.map((row) => row.map((rate) => rate / row.reduce((sum, each) => sum + each)));
  const spectrum = reversibleSpectrum(stochastic);
  const result = analyseMatrix(restless, { normalise: true });
  expect(result.log10Gap).toBeCloseTo(Math.log10(1 - spectrum[1]), 8);
  expect(result.log10AbsoluteGap).toBeCloseTo(Math.log10(1 + spectrum[19]), 8);
  expect(result.log10AbsoluteGap).toBeLessThan(result.log10Gap - 0.5);
  expect(result.mixingSteps).toBeGreaterThan(10 ** result.mixingBounds.log10Lower);
  expect(result.mixingSteps).toBeLessThan(10 ** result.mixingBounds.log10Upper);
});

describe("a chain that is not reversible", () => {
  test.each([0.3, 1e-40])("gets the eigenvalues of a cycle that moves with probability %f", (move) => {
    const result = analyseMatrix(lazyCycle(5, move));
    const gap = move * (1 - Math.cos((2 * Math.PI) / 5));
    const squaredShrinkage = 2 * (1 - move) * gap;
    expect(result).toMatchObject({
      reversible: false,
      mixingBounds: null,
      kinds: { log10Gap: "approximate" },
    });
    expect(result.log10Gap).toBeCloseTo(Math.log10(gap), 10);
    expect(result.absoluteGap / -Math.expm1(Math.log1p(-squaredShrinkage) / 2)).toBeCloseTo(1, 10);
    expect(result.log10ReversibilisedGap).toBeCloseTo(Math.log10(gap), 10);
    expect(result.log10Conductance).toBeCloseTo(Math.log10(move / 2), 10);
  });

  test("has no gap reported that a dense solver cannot resolve", () => {
    const result = analyseMatrix([
      [0, 1, 0, 1e-30],
      [0, 0.5, 0.5, 0],
      [1, 0, 0, 0],
      [1e-30, 0, 0, 1],
    ]);
    expect(result.log10Gap).toBeNull();
    expect(result.notes.log10Gap).toMatch(/cannot be resolved/);
    expect(result.log10ReversibilisedGap).toBeCloseTo(Math.log10(1.25e-30), 10);
  });

  test("keeps its other measures when it is too large for some", () => {
    const entries = range(1200).flatMap((state) => [
      [state, state, 0.5],
      [state, (state + 1) % 1200, 0.5],
    ]);
    const result = analyseMatrix({ size: 1200, entries }, { to: 0 });
    expect(result.notes).toMatchObject({
      log10Gap: expect.stringMatching(/400 states/),
      mixingSteps: expect.stringMatching(/1,000 states/),
    });
    expect(result.kinds.log10Conductance).toBe("upper bound");
    expect(result.hitting.meanSteps[1]).toBeCloseTo(2 * 1199, 8);
  });
});

test("one state is a chain", () => {
  expect(analyseMatrix([[1]])).toMatchObject({ period: 1, log10Gap: null, mixingSteps: 0 });
});

test.each([
  [
    [
      [0.5, 0.4998],
      [0.5, 0.5],
    ],
    {},
    /row 0 sums to 0.9998; use --normalise/,
  ],
  [
    [
      [0.9, 0.5],
      [0.1, 0.5],
    ],
    {},
    /--transpose/,
  ],
  [
    [
      [-1, 1],
      [1, -1],
    ],
    {},
    /entry \(0, 0\) is -1.*generator/,
  ],
  [
    [
      [Number.NaN, 1],
      [0, 1],
    ],
    {},
    /entry \(0, 0\) is NaN/,
  ],
  [
    [
      [0, 0],
      [0, 1],
    ],
    { normalise: true },
    /row 0 is all zero/,
  ],
  [[[1, 0]], {}, /square/],
  [[], {}, /number of states/],
  [null, {}, /array of rows/],
  [{ size: 2, entries: [[0, 2, 1]] }, {}, /column must be .* 0 to 1, not 2/],
  [{ size: 2, entries: [], labels: ["a", "a"] }, {}, /both named "a"/],
  [[[1]], { from: 3 }, /no state "3"/],
  [[[1]], { avoid: 0 }, /--to/],
  [[[1]], { to: 0, avoid: 0 }, /both/],
  [[[1]], { normalize: true }, /did you mean normalise/],
])("%j with %j is refused", (matrix, options, cause) => {
  expect(() => analyseMatrix(matrix, options)).toThrow(InputError);
  expect(() => analyseMatrix(matrix, options)).toThrow(cause);
});
