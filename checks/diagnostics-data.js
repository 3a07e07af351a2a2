import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readDelimited } from "../dist/formats/delimited.js";

const FIELDS = { rhat: "rhat_rank", ess: "ess_bulk", essTail: "ess_tail", mcse: "mcse_mean" };
const folder = process.argv[2];

function diagnose(...files) {
  const command = ["dist/cli/main.js", "diagnose", "--json", ...files.map((file) => join(folder, file))];
  const { stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  assert.equal(stderr, "");
  return JSON.parse(stdout);
}

const { estimates } = diagnose("blocker.1.csv", "blocker.2.csv");
const reference = readDelimited(readFileSync(join(folder, "reference_posterior.csv"), "utf8"));
const [header, ...rows] = reference.rows.map(({ cells }) => cells);
assert.deepEqual(Object.keys(estimates), ["lp__", ...rows.map(([name]) => name)]);
for (const row of rows) {
  for (const [field, column] of Object.entries(FIELDS)) {
    const [found, expected] = [estimates[row[0]][field], Number(row[header.indexOf(column)])];
    assert.ok(Math.abs(found / expected - 1) < 1e-10, `${field} of ${row[0]} is ${found}, not ${expected}`);
  }
}
assert.equal(diagnose("stan_output_warmup1.csv", "stan_output_warmup2.csv").drawsPerChain, 100);
console.log(`${rows.length} variables agree with posterior to 1e-10`);
