import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  exact,
  folderReport,
  mixing,
  openRun,
  openStudy,
  potts,
  sample,
  scan,
  studyStatus,
} from "equienergy";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { batchScript } from "../../dist/node/studies/slurm.js";
import { equienergy, expectRefusal } from "../support/cli.js";
import { expectAgreement } from "../support/exact-chains.js";
import { scratch } from "../support/scratch.js";

// A real scheduler runs a study in checks/slurm.sh.
const path = scratch();
const rowsOf = (out, quantity) =>
  openStudy(out)
    .table()
    .rows.filter((row) => row.quantity === quantity);
const small = { model: "potts", q: 3, n: 6, sampler: "metropolis", chains: 2, sweeps: 50 };

async function expectSameAsAlone({ q, n, beta, sampler, chains, sweeps, runSeed, value, error }) {
  const { estimates } = await sample(potts({ q, n }), {
    beta,
    sampler,
    chains,
    sweeps,
    seed: runSeed,
    threads: 1,
  });
  expect(estimates.energy).toMatchObject({ mean: value, mcse: error });
}

test("a point depends on itself alone, and only missing points are run", async () => {
  const out = path("grown");
  await scan({ ...small, beta: 2, seed: [1, 2] }, { out, threads: 1 });
  const first = rowsOf(out, "energy");
  const [journal] = readdirSync(join(out, "outcomes"));
  appendFileSync(join(out, "outcomes", journal), '{"id":"cut sho');

  const larger = { seed: [2, 1], beta: [1, 2], ...small };
  expect(await studyStatus(larger, out)).toMatchObject({ done: 2, missing: 2 });
  const totals = [];
  await scan(larger, { out, threads: 2, onProgress: ({ total }) => totals.push(total) });
  expect(totals).toEqual([2, 2]);
  const rows = rowsOf(out, "energy");
  expect(rows).toEqual(expect.arrayContaining(first));
  expect(new Set(rows.map(({ runSeed }) => runSeed)).size).toBe(4);
  await expectSameAsAlone(rows[0]);
});

test("a table holds the transition and the reweighted means, and its report draws them", async () => {
  const out = path("reweighted");
  const study = { model: "potts", q: 10, n: 40, beta: 4.9, sampler: "multicanonical", sweeps: 2000 };
  await scan({ ...study, reweight: { from: 4.8, to: 5.2, count: 3 } }, { out, threads: 1 });
  const rows = rowsOf(out, "reweighted.energy");
  expect(rows.map(({ reweight }) => reweight)).toEqual([4.8, 5, 5.2]);
  for (const { reweight, value, error } of rows)
    expectAgreement(
      { mean: value, mcse: error },
      exact(potts({ q: 10, n: 40 }), { beta: reweight }).meanEnergy,
    );
  expect(rowsOf(out, "transition.barrier")).toMatchObject([{ sites: 40, reweight: null }]);
  const { figures } = (await folderReport(out)).sections.find(({ title }) => title === "Curves");
  expect(figures[0].series[0].points).toEqual(rows.map(({ reweight, value }) => [reweight, value]));
  expectRefusal(["resume", out, "--sweeps", "9"], /set sweeps in its file/);
});

test("exact analysis takes ranges, and each sampler only its own options", async () => {
  const model = potts({ q: 3, n: 6 });
  await scan(
    { command: "exact", model: "potts", q: 3, n: 6, beta: { from: 0.1, to: 0.3, step: 0.1 } },
    { out: path("exact"), threads: 1 },
  );
  expect(rowsOf(path("exact"), "logZ").map(({ value }) => value)).toEqual(
    [0.1, 0.2, 0.3].map((beta) => exact(model, { beta }).logZ),
  );

  const sampler = ["metropolis", "ebbers-lowe"];
  const memory = ["visits", "distinct"];
  await scan(
    { command: "mixing", model: "potts", q: 3, n: 6, beta: 2, sampler, memory, measure: ["gap", "bound"] },
    { out: path("gaps"), threads: 1 },
  );
  const expected = [
    { sampler: sampler[0] },
    ...memory.map((kind) => ({ sampler: sampler[1], memory: kind })),
  ];
  expect(rowsOf(path("gaps"), "log10Gap")).toMatchObject(
    expected.map((own) => ({ ...own, value: mixing(model, { beta: 2, ...own }).log10Gap })),
  );
});

test("a point that fails, or ends its thread, costs no other; and text stays text", () => {
  path("-dies.mjs", "process.exit(9);");
  path("throws.mjs", 'throw new Error("no data");');
  const label = '=HYPERLINK("x"), $(touch ran)\nit\'s';
  path("fine.mjs", "export default { dimension: 1, initial: [0], logDensity: ([x]) => -x * x };");
  const study = path(
    "my study.toml",
    `label = ${JSON.stringify(label)}\nmodel = ["-dies.mjs", "throws.mjs", "fine.mjs"]\nsampler = "metropolis"\nsweeps = 9`,
  );
  const { status, json } = equienergy(["scan", study, "--threads", "1", "--json"]);
  expect([status, json()]).toMatchObject([1, { done: 1, failed: 2 }]);
  const rows = Papa.parse(readFileSync(json().table, "utf8").trim(), { header: true }).data;
  expect(rows[0]).toMatchObject({
    label: `'${label}`,
    model: "'-dies.mjs",
    failure: "its thread ended with status 9",
  });
  expect(rows[1].failure).toMatch(/no data/);
  expect(rows[2]).toMatchObject({ status: "done", quantity: "energy", verdict: "undecided" });
});

test.each([false, true])(
  "an interrupted point goes on from its checkpoint, with draws = %s",
  async (draws) => {
    const study = { ...small, n: 100, beta: 1, sweeps: [1, 4e4], draws };
    const out = path(`stopped-${draws}`);
    const controller = new AbortController();
    // By the next turn of the event loop, the second point has been handed out.
    const onProgress = () => setImmediate(() => controller.abort());
    expect(await scan(study, { out, threads: 1, signal: controller.signal, onProgress })).toMatchObject({
      done: 1,
      missing: 1,
    });
    const place = join(out, "points", openStudy(out).manifest.points[1].id);
    expect(existsSync(draws ? join(place, "checkpoint.bin") : `${place}.checkpoint`)).toBe(true);
    await scan(out, { threads: 1 });
    await expectSameAsAlone(rowsOf(out, "energy")[1]);
    if (draws) expect(openRun(place).manifest.stored.draws).toBe(4e4);
    else expect(readdirSync(join(out, "points"))).toEqual([]);
  },
);

test("a point is missing again once its file has changed", async () => {
  const study = { command: "exact", model: "ising", graph: path("edges.txt", "a b 1\n"), beta: 1 };
  await scan(study, { out: path("graph"), threads: 1 });
  expect(await studyStatus(study, path("graph"))).toMatchObject({ done: 1 });
  path("edges.txt", "a b 2\n");
  expect(await studyStatus(study, path("graph"))).toMatchObject({ done: 0, missing: 1 });
});

test.runIf(process.platform !== "win32")("a batch script passes its folder on as text", () => {
  const folder = path('it\'s "a" $(touch ran) `touch ran`\n#SBATCH');
  const { stderr } = spawnSync("sh", ["-c", batchScript(folder, "--merge")], {
    cwd: path(""),
    encoding: "utf8",
  });
  expect([stderr, existsSync(path("ran"))]).toEqual([`error: cannot find the folder ${folder}\n`, false]);
});

describe("before anything runs, a study is refused", () => {
  test.each([
    [{ sweps: 5 }, 'unknown key "sweps"; did you mean sweeps?'],
    [{ slurm: { partiton: "a" } }, '"partiton"; did you mean partition?'],
    [{ beta: { from: 1, to: 2, stpe: 1 } }, '"stpe"; did you mean step?'],
    [{ sampler: ["glauber", "metropolos"] }, "did you mean metropolis?"],
    [{ model: "pots" }, "did you mean potts?"],
    [{ levels: 3 }, "levels is an option of none"],
    [{ n: "6" }, 'n must be a number, not "6"'],
    [{ lattice: [8, 8] }, "lattice must be text"],
    [{ n: [] }, "n has no values"],
    [{ time: "1s" }, "either sweeps or time"],
    [{ graph: "absent.txt" }, "cannot read"],
    [{ slurm: { time: 60 } }, "needs a unit"],
    [
      { n: { from: 1, to: 1e3, step: 1 }, seed: { from: 1, to: 1e3, count: 1e3 } },
      "100,000 points, not 1,000,000",
    ],
  ])("for %j", async (change, cause) => {
    await expect(scan({ ...small, beta: 1, ...change }, { out: path("never") })).rejects.toThrow(cause);
    expect(existsSync(path("never"))).toBe(false);
  });

  test("for a line that is not TOML", () => {
    expectRefusal(["scan", path("bad.toml", 'model = "potts"\nbeta 2\n')], /bad.toml, line 2: /);
  });
});
