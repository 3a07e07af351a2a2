import { readdirSync, readFileSync } from "node:fs";
import { diagnoseRun, exportFolder, potts, sample, target } from "equienergy";
import h5wasm from "h5wasm/node";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { equienergy } from "../support/cli.js";
import { scratch } from "../support/scratch.js";

// Other tools' own readers have their say in checks/exports.sh.
const path = scratch();
const options = { beta: 4, sweeps: 400, chains: 3, seed: 1, threads: 1 };
const rowsOf = (file) => Papa.parse(readFileSync(file, "utf8").trim(), { header: true }).data;
const meanOf = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;

test.each(["multicanonical", "simulated-tempering"])(
  "the weighted draws of %s give the run's means in each form",
  async (sampler) => {
    const out = path(sampler);
    const { mean, mcse } = (await sample(potts({ q: 3, n: 12 }), { ...options, sampler, out })).estimates
      .energy;
    expect(await exportFolder(out, { to: `${out}.csv` })).toMatchObject({ rows: 1200, weights: "column" });
    const { estimates, verdict } = equienergy(["diagnose", `${out}.csv`, "--json"]).json();
    expect(estimates.energy.mean).toBeCloseTo(mean, 10);
    expect(diagnoseRun(out)).toMatchObject({ estimates, verdict: { status: verdict.status } });

    await exportFolder(out, { to: `${out}-equal.csv`, resample: true });
    const rows = rowsOf(`${out}-equal.csv`);
    expect(rows.map(({ chain, draw }) => 400 * chain + Number(draw))).toEqual([...Array(1200).keys()]);
    expect(Object.keys(rows[0])).not.toContain("log_weight");
    const energies = rows.map(({ energy }) => Number(energy));
    expect(Math.abs(meanOf(energies) - mean)).toBeLessThan(mcse / 2);

    await exportFolder(out, { to: `${out}.nc` });
    const file = new h5wasm.File(`${out}.nc`, "r");
    expect([...file.get("posterior/energy").value]).toEqual(energies);
    expect(file.get("weighted_draws/log_weight").shape).toEqual([3, 400]);
    file.close();
  },
);

test("names stay text, and apart from the export's own columns", async () => {
  const names = ["=cmd()\nx", 'a "b", c', "chain"];
  const subject = target({
    dimension: 3,
    names,
    initial: [0, 0, 0],
    logDensity: (x) => -(Math.hypot(...x) ** 2),
  });
  await sample(subject, { ...options, sampler: "metropolis", sweeps: 10, out: path("names") });
  await exportFolder(path("names"), { to: path("names.csv") });
  expect(Object.keys(rowsOf(path("names.csv"))[0])).toEqual([
    "chain",
    "draw",
    "energy",
    `'${names[0]}`,
    names[1],
    "chain_",
  ]);
});

test("a refusal leaves no file behind, and replaces none", async () => {
  const out = path("small");
  await sample(potts({ q: 3, n: 6 }), { ...options, sweeps: 10, out });
  await sample(potts({ q: 3, n: 6 }), {
    ...options,
    sampler: "metropolis",
    out: path("early"),
    signal: AbortSignal.abort(),
  });
  const to = path("mine.parquet", "mine");
  const before = readdirSync(path(""));
  await expect(exportFolder(out, { to })).rejects.toThrow(/exists/);
  await expect(exportFolder(out, { to: path("draws.xlsx") })).rejects.toThrow(/.csv or .parquet or .nc/);
  await expect(exportFolder(out, { to: path("nowhere/draws.nc") })).rejects.toThrow(/cannot write .*ENOENT/);
  await expect(exportFolder(path("early"), { to, force: true })).rejects.toThrow(/no draws yet/);
  expect([readdirSync(path("")), readFileSync(to, "utf8")]).toEqual([before, "mine"]);
  await exportFolder(out, { to, force: true });
  expect(readFileSync(to, "latin1")).toMatch(/^PAR1.*PAR1$/s);
});
