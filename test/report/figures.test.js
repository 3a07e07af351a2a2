import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { Random, seededWords } from "../../dist/core/random.js";
import { typeset } from "../../dist/plot/markup.js";
import { reportPage } from "../../dist/plot/page.js";
import { scaleFor } from "../../dist/plot/scales.js";
import { Digest } from "../../dist/report/digest.js";
import { pairFigure, rankFigure, traceFigure } from "../../dist/report/draw-figures.js";
import { binsOf } from "../../dist/report/shapes.js";
import { studyReport } from "../../dist/report/study.js";

const LABEL = `</script><b>"&amp;`;

/** Chains of one observable, x. `draw` gives a chain's next value, and `logWeight` the weight of a value. */
function digestOf(chainCount, length, draw, logWeight = () => 0) {
  const random = new Random(seededWords(1, 0));
  const chains = Array.from({ length: chainCount }, (_, chain) => {
    const x = new Float64Array(length).map(() => draw(random, chain));
    return { values: { x }, logWeights: x.map(logWeight) };
  });
  const digest = new Digest();
  digest.add({ first: 0, length, chains });
  return digest;
}

const heights = ({ points }) => points.map(([, y]) => y);

describe("figures of draws", () => {
  test("histograms and clouds follow the weights, not the draws", () => {
    // Uniform draws weighted by x have the density 2x, whose mean is 2/3.
    const digest = digestOf(4, 2000, (random) => random.uniform(), Math.log);
    const { low, width, masses } = digest.bins("x");
    expect(masses.reduce((sum, mass, bin) => sum + mass * (low + (bin + 0.5) * width), 0)).toBeCloseTo(
      2 / 3,
      1.7,
    );
    const cloud = heights(pairFigure(digest, "x", "x").series[0]);
    expect(cloud.reduce((sum, value) => sum + value) / cloud.length).toBeCloseTo(2 / 3, 1.5);
  });

  test("a flat law on a grid has a flat histogram", () => {
    const values = Float64Array.from({ length: 99 }, (_, level) => 4 * level - 100);
    expect(
      new Set(
        binsOf(
          values,
          values.map(() => 1),
        ).masses,
      ),
    ).toEqual(new Set([3]));
  });

  test("one stray chain among many is drawn, and its ranks give it away", () => {
    const digest = digestOf(16, 500, (random, chain) => random.uniform() + 5 * (chain === 11));
    expect(traceFigure(digest, "x").series.map(({ name }) => name)).toContain("chain 11");
    const stray = rankFigure(digest, "x").series.find(({ name }) => name === "chain 11");
    expect(heights(stray).at(-1)).toBeCloseTo(16);
  });

  test("chains that agree have flat ranks, however many ties there are", () => {
    const { series } = rankFigure(
      digestOf(4, 2000, (random) => random.below(2)),
      "x",
    );
    for (const height of series.flatMap(heights)) expect(Math.abs(height - 1)).toBeLessThan(0.1);
  });
});

test.each([
  ["linear", [0, 0]],
  ["linear", [1e-12, 3e-12]],
  ["linear", [-1e9, 5e11]],
  ["linear", [1000000.01, 1000000.02, Number.NaN, Infinity]],
  ["log", [33, 44]],
  ["log", [1e-4, 1e9]],
  ["exponents", [-2000, -1]],
])("a %s axis over %j has a few distinct labels", (scale, values) => {
  const { ticks, tickFormat } = scaleFor({ label: "", scale }, values, 7);
  expect(new Set(ticks.map(tickFormat)).size).toBe(ticks.length);
  expect(ticks.length).toBeGreaterThan(1);
  expect(ticks.length).toBeLessThan(9);
});

test("numbers are typeset, and names that look like them are not", () => {
  expect(typeset("-1.5e-7")).toBe("−1.5&nbsp;×&nbsp;10<sup>−7</sup>");
  expect(typeset("x1e5 run-1e5 a/2e3")).toBe("x1e5 run-1e5 a/2e3");
});

test("a label is text wherever it stands on a page", () => {
  const axis = { label: LABEL };
  const series = [{ name: LABEL, style: "dots", points: [[0, 1]] }];
  const figures = [{ kind: "lines", caption: LABEL, x: axis, y: axis, series }];
  const page = reportPage({
    title: LABEL,
    verdicts: [{ status: "trapped", reason: LABEL, subject: LABEL }],
    introduction: [LABEL],
    sections: [{ title: LABEL, paragraphs: [LABEL], code: LABEL, table: [[LABEL], [LABEL]], figures }],
  });
  expect(page).not.toContain("</script");
  const { document } = parseHTML(page);
  const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
  expect(texts("h1, pre, th, td")).toEqual(Array(4).fill(LABEL));
  expect(texts(".wide text").filter((text) => text === LABEL)).toHaveLength(3);
});

describe("a study", () => {
  const done = (beta, n, verdict) => ({
    ...{ beta, n, point: `${beta} ${n}`, status: "done", verdict, reason: "chains stay apart" },
    ...{ quantity: "energy", value: -beta * n, error: 0.5, exact: null },
  });
  const failed = {
    beta: 3,
    n: 20,
    point: "last",
    status: "failed",
    failure: "no memory",
    verdict: null,
    value: null,
  };
  const reportOf = (...rows) => studyReport({ title: "", axes: ["n", "beta"], rows });

  test("draws a curve against β for each size, and rings what has not mixed", () => {
    const { verdicts, sections } = reportOf(
      done(2, 10, "trapped"),
      done(1, 10, "mixed"),
      done(1, 20, "mixed"),
      failed,
    );
    expect(verdicts).toEqual([{ status: "trapped", reason: "of 4 points: 1 trapped, 2 mixed, 1 failed." }]);
    expect(sections[0].table.at(-1)).toEqual(["N = 20, β = 3", "failed", "no memory"]);
    expect(sections[1].figures[0].series).toEqual([
      {
        name: "N = 10",
        style: "dots",
        points: [
          [1, -10],
          [2, -20],
        ],
        errors: [1, 1],
      },
      { name: "N = 20", style: "dots", points: [[1, -20]], errors: [1] },
      { name: "not mixed", style: "rings", points: [[2, -20]] },
    ]);
  });

  test("is not called mixed while a point has no result", () => {
    expect(reportOf(done(1, 10, "mixed"), failed).verdicts[0].status).toBe("undecided");
  });
});
