import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { loadTarget, openRun, potts, resume, sample, TargetError, target } from "equienergy";
import { expect, test } from "vitest";
import { encodeData, readData } from "../../dist/node/files/data-file.js";
import { writeWhole } from "../../dist/node/files/disk.js";
import { equienergy, expectRefusal } from "../support/cli.js";
import { contentsOf, scratch } from "../support/scratch.js";

const path = scratch();
const model = potts({ q: 3, n: 6 });
const options = { beta: 1, sampler: "metropolis", sweeps: 20, chains: 2, seed: 1, threads: 1 };
const hasShell = process.platform !== "win32";

test("plain data comes back exactly, with what it shared", () => {
  const words = Int32Array.of(1, -2, 3, 0, 0);
  const shared = {
    numbers: [Number.NaN, -0, Infinity, -Infinity, 5e-324, undefined, null, 2n ** 70n, "\ud800"],
  };
  const data = {
    words,
    tail: words.subarray(2),
    odd: Uint8Array.of(1, 0, 0),
    pair: [shared, shared],
    others: [
      new Map([[shared, new Set([1])]]),
      new Date(5),
      /a/gi,
      ["ref", 0],
      JSON.parse('{"__proto__":1}'),
    ],
  };
  data.self = data;
  writeWhole(path("data.bin"), encodeData(data));
  const copy = readData(path("data.bin"));
  expect(copy).toStrictEqual(data);
  expect(copy.pair[0]).toBe(copy.pair[1]);
  expect(copy.tail.buffer).toBe(copy.words.buffer);
});

test.runIf(hasShell).each(["SIGINT", "SIGTERM", "SIGUSR2"])(
  "%s saves the run, which no one else may write to till then",
  async (signal) => {
    const out = path(signal);
    const words =
      "dist/cli/main.js sample potts --q 3 --n 300 --beta 1 --sampler metropolis --sweeps 1e9 --threads 1".split(
        " ",
      );
    const child = spawn(process.execPath, [...words, "--out", out]);
    const closed = once(child, "close");
    try {
      while (!existsSync(join(out, "draws.f64")) && child.exitCode === null) await sleep(5);
      await expect(resume(out)).rejects.toThrow(`in use by process ${child.pid}`);
    } finally {
      child.kill(signal);
    }
    expect((await closed)[0]).toBe(75);
    const { updates } = openRun(out).result();
    expect(readData(join(out, "checkpoint.bin")).contents.state.updates).toBe(updates);
    expect((await resume(out, { sweeps: 10, threads: 1 })).sweeps).toBe(10);
  },
);

test("of two runs begun in one folder at once, one is refused", async () => {
  const both = await Promise.allSettled(
    [1, 2].map((seed) => sample(model, { ...options, seed, out: path("raced") })),
  );
  expect(both.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  expect(openRun(path("raced")).manifest.options.seed).toBe(1);
});

test("a lock from another machine holds until its heartbeat stops", async () => {
  await sample(model, { ...options, out: path("shared") });
  const claim = path("shared/lock-12-34-ab@elsewhere", "");
  await expect(resume(path("shared"))).rejects.toThrow("in use by process 12 on elsewhere");
  utimesSync(claim, 0, 0);
  await resume(path("shared"));
  expect(existsSync(claim)).toBe(false);
});

test.runIf(hasShell)("a write that finds no room is reported, and the last checkpoint stays", async () => {
  const out = path("full");
  await sample(model, { ...options, out });
  const checkpoint = readFileSync(join(out, "checkpoint.bin"));
  const limited = ["-c", 'ulimit -f 64; exec "$@"', "sh", process.execPath, "dist/cli/main.js"];
  const { status, stderr } = spawnSync("sh", [...limited, "resume", out, "--sweeps", "500"], {
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/^error: cannot write .*checkpoint.bin \(EFBIG.*\)\n$/),
  ]);
  expect(readFileSync(join(out, "checkpoint.bin"))).toEqual(checkpoint);
  expect((await resume(out)).sweeps).toBe(500);
});

test("a target may move with its run, but neither it nor its imports may change", async () => {
  mkdirSync(path("here"));
  path("here/width.mjs", "export const width = 1;");
  const source =
    'import { width } from "./width.mjs";\nexport default { dimension: 1, initial: [0], logDensity: ([x]) => -((x / width) ** 2) };';
  await sample(await loadTarget(path("here/target.mjs", source)), { ...options, out: path("here/run") });
  renameSync(path("here"), path("there"));
  const out = path("there/run");
  expect((await resume(out, { sweeps: 30 })).sweeps).toBe(30);

  const before = contentsOf(out);
  path("there/width.mjs", "export const width = 2;");
  await expect(resume(out, { sweeps: 40 })).rejects.toThrow(/width.mjs has changed/);
  path("there/target.mjs", `${source}\n`);
  await expect(resume(out, { sweeps: 40 })).rejects.toThrow(/target.mjs has changed/);
  expect(contentsOf(out)).toEqual(before);
});

test("a graph's file may not change, but may be deleted", async () => {
  const [graph, out] = [path("my graph.txt", "a b 1\nb c -2\n"), path("graph")];
  equienergy(["sample", "ising", "--graph", graph, ..."--beta 1 --sweeps 20 --out".split(" "), out]);
  writeFileSync(graph, "a b 1\n");
  expectRefusal(["resume", out, "--sweeps", "30"], /my graph.txt has changed/);
  rmSync(graph);
  expect((await resume(out, { sweeps: 30 })).best.energy).toBe(-3);
});

test("the draws before a target's fault survive it", async () => {
  let isBroken = false;
  const faulty = target({
    dimension: 1,
    initial: [0],
    logDensity: ([x]) => (isBroken ? Number.NaN : -x * x),
  });
  const onDraws = () => {
    isBroken = true;
  };
  await sample(faulty, { ...options, out: path("faulty") });
  await expect(resume(path("faulty"), { model: faulty, sweeps: 100, onDraws })).rejects.toThrow(TargetError);
  const run = openRun(path("faulty"));
  expect(run.manifest).toMatchObject({ status: "failed", error: expect.stringContaining("NaN") });
  expect([...run.blocks()][0].length).toBe(21);
});

test("a run that is refused leaves its folder free", async () => {
  const out = path("refused");
  await expect(sample(model, { ...options, sampler: "ebbers-lowe", levels: -1, out })).rejects.toThrow(
    /levels/,
  );
  await expect(sample(model, { ...options, thin: 2 })).rejects.toThrow(/thin applies only/);
  expect((await sample(model, { ...options, out })).sweeps).toBe(20);
});
