// Usage: node checks/fuzz-readers.js [SEED]
import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { assertOutcome, mutants, READERS, tables } from "../test/support/reader-fuzz.js";

const seed = Number(process.argv[2] ?? 1);
/** So many that quadratic work overruns the cap. */
const REPEATS = 60_000;
const MOST_CPU_SECONDS = 3;
/** Stops a reader that hangs, whatever else the machine is doing. */
const MOST_WALL_MILLISECONDS = 30_000;
const MOST_MEGABYTES = 1000;

function assertQuickOutcome(reader, text) {
  const start = process.cpuUsage();
  const isRead = assertOutcome(reader, text);
  const seconds = process.cpuUsage(start).user / 1e6;
  assert.ok(seconds < MOST_CPU_SECONDS, `took ${seconds} s`);
  return isRead;
}

const context = {};
for (const [name, reader] of Object.entries(READERS)) {
  const { samples } = reader;
  const kinds = [
    [mutants(samples), 2000],
    [tables(samples), 1000],
    [mutants(samples, REPEATS, 1), 60],
  ];
  const counts = { read: 0, refused: 0 };
  for (const [texts, count] of kinds) {
    for (const text of fc.sample(texts, { seed, numRuns: count })) {
      context.run = () => assertQuickOutcome(reader, text);
      try {
        counts[runInNewContext("run()", context, { timeout: MOST_WALL_MILLISECONDS }) ? "read" : "refused"]++;
      } catch (error) {
        const brief = JSON.stringify(text.replace(/(.{1,30}?)\1{99,}/gs, "«$1 many times»").slice(0, 500));
        console.error(`${name} fails on ${brief}: ${error.stack.slice(0, 500)}`);
        process.exitCode = 1;
      }
    }
  }
  console.log(`${name}: ${counts.read} inputs read, ${counts.refused} refused`);
}
const megabytes = process.resourceUsage().maxRSS / 1024;
assert.ok(megabytes < MOST_MEGABYTES, `peak memory was ${megabytes} MB`);
