import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { mixing, potts, theorem, theoremPage } from "../../dist/index.js";
import { equienergy, expectRefusal } from "../support/cli.js";

const folder = mkdtempSync(join(tmpdir(), "theorem-"));
afterAll(() => rmSync(folder, { recursive: true }));

describe("with five colours", () => {
  let result;
  beforeAll(() => {
    result = theorem({ q: 5, effort: 0.01 });
  });

  test("each step of the proof holds", () => {
    const { setting, jump, trap } = result;
    expect(setting.orderedBarrier).toBeGreaterThan(setting.centreBarrier);
    for (const { sites, squaredRadius } of jump)
      expect(squaredRadius).toBeLessThanOrEqual(4 / 5 / sites + 1e-12);
    for (const row of trap.exact) expect(row.log10Gap).toBeLessThanOrEqual(row.log10GapUpperBound + 1e-9);
    for (const row of trap.bounds) expect(row.log10GapUpperBound).toBeLessThan(row.log10CheegerUpperBound);
  });

  test("its numbers are those of mixing", () => {
    const { sites, log10GapUpperBound } = result.trap.bounds.at(-1);
    const options = { sampler: "ebbers-lowe", beta: result.setting.beta, measure: "bound" };
    expect(mixing(potts({ q: 5, n: sites }), options).log10GapUpperBound).toBe(log10GapUpperBound);
    const [row] = result.cutoff.rows;
    const hot = { sampler: "glauber", beta: result.cutoff.beta, measure: "distance" };
    expect(mixing(potts({ q: 5, n: row.sites }), hot).mixingSteps).toBe(row.mixingSteps);
  });

  test("its tempering figures are those of mixing, on the ladders that it states", () => {
    const { beta, betaCritical } = result.setting;
    const { sites, rungs, simulated, parallel } = result.tempering.rows.at(-1);
    const even = Array.from({ length: rungs - 2 }, (_, rung) => (beta * rung) / (rungs - 2));
    const betas = [...even, betaCritical].sort((first, second) => first - second);
    const boundOf = (sampler) =>
      mixing(potts({ q: 5, n: sites }), { sampler, beta, betas, measure: "bound" }).log10GapUpperBound;
    expect(rungs).toBe(Math.ceil(Math.sqrt(sites)) + 2);
    expect([boundOf("simulated-tempering"), boundOf("parallel-tempering")]).toEqual([simulated, parallel]);
    const [row] = result.dampening.dampened.rows;
    const dampened = { sampler: "simulated-tempering", beta, dampening: true };
    expect(mixing(potts({ q: 5, n: row.sites }), dampened).log10Gap).toBe(row.log10Gap);
  });

  test("only the literal wording is biased, and only Metropolis is slow on Curie–Weiss", () => {
    const { visits, distinct, distinctLiteral } = result.wording.at(-1);
    expect(Math.max(visits, distinct)).toBeLessThan(1e-12);
    expect(distinctLiteral).toBeGreaterThan(0.01);
    expect(result.curieWeiss.equiEnergy.fit.shape).toBe("polynomial");
    expect(result.curieWeiss.simulatedTempering.fit.shape).toBe("polynomial");
    expect(result.curieWeiss.metropolis.fit.shape).toBe("exponential");
  });

  test("the page stands alone, and each figure is drawn at two widths with a caption", async () => {
    const page = await theoremPage(result);
    expect(page).not.toMatch(/<script|<link|<img|href=|src=|url\(|NaN|undefined/);
    const figures = [...parseHTML(page).document.querySelectorAll("figure")];
    expect(figures).toHaveLength(10);
    for (const figure of figures) {
      expect(figure.querySelectorAll("svg[role=img]")).toHaveLength(2);
      expect(figure.querySelector("figcaption").textContent).toMatch(/^Figure \d+\. \w/);
    }
  });
});

test("the command prints the argument with its caveats, and writes the page", () => {
  const out = join(folder, "page.html");
  const { status, stdout } = equienergy(["theorem", "--effort", "0.01", "--out", out]);
  expect(status).toBe(0);
  const text = stdout.replaceAll("\n", " ");
  for (const phrase of [
    "q = 3, β = 2.8",
    "reconstructed from the paper's prose",
    "what the wording gives",
    "not a proof",
  ]) {
    expect(text).toContain(phrase);
  }
  expect(readFileSync(out, "utf8")).toMatch(/^<!doctype html>/);
});

test("bad input is refused before any work", () => {
  expectRefusal("theorem --beta 2.7", /needs 2\.772589 < beta < 3, not 2\.7/);
  expectRefusal(["theorem", "--out", join(folder, "missing", "page.html")], /cannot write/);
  expect(() => theorem({ q: 2 })).toThrow(/q must be a whole number from 3/);
  expect(() => theorem({ q: 4, beta: 4 })).toThrow(/< beta < 4/);
});
