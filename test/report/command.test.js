import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { afterAll, beforeAll, expect, test } from "vitest";
import { folderReport } from "../../dist/node/folder-report.js";
import { compare, exact, ising, openRun, openStudy, potts, sample, scan } from "../../dist/node/index.js";
import { planStudy } from "../../dist/node/studies/plan.js";
import { flagsOf, modelWords } from "../../dist/report/command.js";
import { equienergy, expectRefusal } from "../support/cli.js";

const scratch = mkdtempSync(join(tmpdir(), "equienergy-report-"));
const run = join(scratch, "run");
const model = ising({ lattice: [4, 4] });
const options = { beta: 0.5, sweeps: 1000, seed: 1, threads: 1 };

beforeAll(() => sample(model, { ...options, sampler: "parallel-tempering", thin: 2, out: run }));
afterAll(() => rmSync(scratch, { recursive: true }));

const pageAt = (path) => parseHTML(readFileSync(path, "utf8")).document;
const figuresOf = ({ sections }) => sections.flatMap(({ figures = [] }) => figures);

test("a run's page leads with the verdict, and its command repeats the run", () => {
  expect(equienergy(["report", run]).status).toBe(0);
  const page = pageAt(join(run, "report.html"));
  const { verdict, estimates } = openRun(run).result();
  expect(page.querySelector("h1").nextElementSibling.className).toBe(`verdict ${verdict.status}`);
  expect(page.toString()).not.toMatch(/<script|href=|src=|NaN|undefined/);
  const command = page.querySelector("pre").textContent.replace("equienergy ", "");
  expect(equienergy(`${command} --json`).json().estimates.energy).toEqual(estimates.energy);
});

test("traces count the draws before thinning, and the levels' laws are the model's", () => {
  const figures = figuresOf(folderReport(run));
  const named = (name) => figures.find((figure) => figure.name === name);
  expect(named("trace-energy").series[0].points.at(-1)[0]).toBe(options.sweeps);
  for (const { name, points } of named("energy-by-level").series) {
    const total = (term) => points.reduce((sum, point) => sum + term(point), 0);
    const mean = total(([energy, height]) => energy * height) / total(([, height]) => height);
    expect(Math.abs(mean - exact(model, { beta: Number(name.slice(4)) }).meanEnergy)).toBeLessThan(0.5);
  }
});

test("replica flow falls from one at the hottest level to zero at the target", () => {
  const [{ points }] = figuresOf(folderReport(run)).find(({ name }) => name === "flow").series;
  const flow = points.map(([, share]) => share);
  expect([flow[0], flow.at(-1)]).toEqual([1, 0]);
  expect(flow).toEqual(flow.toSorted((first, second) => second - first));
});

test("a comparison puts the sampler that did not mix first", async () => {
  const out = join(scratch, "comparison");
  const samplers = ["direct", "metropolis"];
  await compare(potts({ q: 8, n: 100 }), { ...options, beta: 4.8, sweeps: 200, samplers, out });
  const { verdicts, sections } = folderReport(out);
  expect(verdicts.map(({ subject }) => subject)).toEqual(["metropolis", "direct"]);
  expect(sections.at(-1).code).toMatch(/compare potts --q 8 --n 100 .*--samplers direct,metropolis$/);
});

test("a study's page holds a file that gives the same points", async () => {
  const out = join(scratch, "study");
  await scan({ command: "exact", model: "potts", q: 3, n: [6, 9], beta: [1, 2, 3] }, { out, threads: 1 });
  const report = folderReport(out);
  const [, , last] = figuresOf(report)[0].series[1].points;
  expect(last).toEqual([3, exact(potts({ q: 3, n: 9 }), { beta: 3 }).logZ]);
  const again = join(scratch, "again.toml");
  writeFileSync(again, report.sections.at(-1).code);
  expect(planStudy(again).manifest.points).toEqual(openStudy(out).manifest.points);
});

test("mixing writes a page, and figures that need no style sheet", () => {
  const [page, folder] = [join(scratch, "gap.html"), join(scratch, "figures")];
  const command = `mixing potts --q 3 --n 10,20,30 --beta 2.9 --report ${page} --figures ${folder}`;
  expect(equienergy(command).status).toBe(0);
  expect(pageAt(page).querySelector("tr:last-child").textContent).toMatch(/^300\.000891/);
  expect(readdirSync(folder)).toEqual(["01-gap.png", "01-gap.svg"]);
  expect(readFileSync(join(folder, "01-gap.svg"), "utf8")).not.toContain("var(");
  expect(readFileSync(join(folder, "01-gap.png")).readUInt32BE(16)).toBe(1980);
});

test("only a report is ever replaced", () => {
  const notes = join(scratch, "notes.html");
  writeFileSync(notes, "mine");
  expectRefusal(["report", run, "--out", notes], /exists and is not a report/);
  expect(readFileSync(notes, "utf8")).toBe("mine");
  expectRefusal(["report", run, "--figures", run], /is not empty/);
  expectRefusal(["report", scratch], /holds no run/);
});

test("a model that came from a file is named by it", () => {
  const graph = { vertices: 3, edges: 2 };
  expect(modelWords({ kind: "ising", graph, field: 1 }, "g.txt").join(" ")).toBe(
    "ising --field 1 --graph g.txt",
  );
  expect(modelWords({ kind: "maxcut", graph }, "g.txt").join(" ")).toBe("maxcut --file g.txt");
  expect(modelWords({ kind: "ising", graph })).toBeUndefined();
  expect(flagsOf({ exactCheck: false, jumpProbability: 0.2 })).toEqual([
    "--no-exact-check",
    "--jump-probability",
    "0.2",
  ]);
});
