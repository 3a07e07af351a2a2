// Usage: node checks/kill-and-resume.js [SAMPLER…]
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SAMPLER_NAMES } from "../dist/samplers/registry.js";
import { outcomeOf } from "../test/support/stored-runs.js";

const MOST_KILLS = 6;
const LONGEST_DELAY_MS = 60;
const work = mkdtempSync(join(tmpdir(), "equienergy-kills-"));
const targetFile = join(work, "target.mjs");
writeFileSync(
  targetFile,
  "export default { dimension: 2, initial: [0, 0], logDensity: ([x, y]) => -((x * x - 4) ** 2) - y * y };",
);
/** A sampler gets the first of these that it accepts. */
const MODELS = [["potts", "--q", "3", "--n", "24", "--beta", "2.9"], [targetFile]];

function start(words) {
  const child = spawn(process.execPath, ["dist/cli/main.js", ...words], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const run = { child, stderr: "" };
  child.stderr.on("data", (text) => {
    run.stderr += text;
  });
  run.ended = once(child, "close").then(([status]) => status);
  return run;
}

async function unbroken(sampler, out) {
  for (const model of sampler === "auto" ? [["ising", "--lattice", "8x8", "--beta", "0.44"]] : MODELS) {
    const words = [
      "sample",
      ...model,
      "--sampler",
      sampler,
      ..."--sweeps 2000 --chains 3 --seed 1 --thin 7 --configurations".split(" "),
    ];
    if ((await start([...words, "--out", out]).ended) !== 2) return words;
  }
  throw new Error(`${sampler} accepts none of the models`);
}

/** Kills a little after the process first touches a file. With a checkpoint after every slice, that is often mid-write. */
async function killAfter(path, { child, ended }) {
  const touched = () => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  const before = touched();
  while (touched() === before && child.exitCode === null) await sleep(1);
  await sleep(LONGEST_DELAY_MS * Math.random() ** 2);
  child.kill("SIGKILL");
  return ended;
}

async function check(sampler) {
  const [whole, broken] = ["whole", "broken"].map((name) => join(work, `${sampler}-${name}`));
  const words = await unbroken(sampler, whole);
  const manifest = join(broken, "run.json");
  let kills = 0;
  let midWrite = 0;
  let run = start([...words, "--out", broken, "--checkpoint-every", "0"]);
  while (
    kills < MOST_KILLS &&
    (await killAfter(kills % 2 ? join(broken, "checkpoint.bin") : manifest, run)) === null
  ) {
    kills++;
    if (["checkpoint.bin", "run.json"].some((name) => existsSync(join(broken, `${name}.partial`))))
      midWrite++;
    const isFinished = JSON.parse(readFileSync(manifest)).status === "finished";
    run = start([
      "resume",
      broken,
      "--threads",
      String(1 + (kills % 2)),
      "--checkpoint-every",
      kills < MOST_KILLS ? "0" : "30s",
    ]);
    if (isFinished) break;
  }
  assert.ok([0, 3].includes(await run.ended), `${sampler}: ${run.stderr}`);
  const [expected, found] = [whole, broken].map(outcomeOf);
  assert.deepStrictEqual(found.result, expected.result, `${sampler}: the result differs`);
  assert.deepStrictEqual(found.files, expected.files, `${sampler}: the draws differ`);
  console.log(`${sampler}: identical after ${kills} kills, ${midWrite} of them in the middle of a write`);
}

const queue = (process.argv.length > 2 ? process.argv.slice(2) : [...SAMPLER_NAMES, "auto"]).values();
async function checkInTurn() {
  for (const sampler of queue) await check(sampler);
}
const lanes = await Promise.allSettled([checkInTurn(), checkInTurn()]);
rmSync(work, { recursive: true });
for (const { reason } of lanes) if (reason) throw reason;
