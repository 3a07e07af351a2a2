import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ising, sample } from "equienergy";

const EMPTY_LEVEL = -10000;

async function check(side, file, sweeps, mostError) {
  const rows = readFileSync(join(process.argv[2], "ising", file), "utf8")
    .trim()
    .split("\n");
  const levels = rows
    .map((row) => row.split(/[ ,]/).map(Number))
    .filter(([, logCount]) => logCount > EMPTY_LEVEL);
  const { densityOfStates, seconds } = await sample(ising({ lattice: [side, side] }), {
    beta: 0.44,
    sampler: "wang-landau",
    sweeps,
    seed: 1,
  });
  const { energies, logCounts, errors } = densityOfStates;
  assert.deepEqual(
    [...energies],
    levels.map(([energy]) => energy),
  );
  const average = (term) =>
    levels.reduce((sum, [, truth], level) => sum + term(truth, level), 0) / levels.length;
  const relative = average((truth, level) => Math.abs(logCounts[level] / truth - 1));
  const inErrors = average((truth, level) => Math.abs(logCounts[level] - truth) / errors[level]);
  console.log(
    `${side}×${side}: ln g is off by ${(100 * relative).toFixed(3)}%, or ${inErrors.toFixed(1)} standard errors, ` +
      `on average (${seconds.toFixed(0)} s)`,
  );
  assert.ok(relative < mostError && inErrors < 3);
}

await check(8, "ising2D_8x8.csv", 2e4, 0.005);
await check(16, "is2lndos16x16.txt", 2e4, 0.005);
await check(32, "is2lndos32x32.txt", 32000, 0.001);
