// Follows docs/tutorials/potts-transition.md on smaller lattices, with the study and the Python that the page shows.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const [work, python] = process.argv.slice(2);
const MAIN = resolve("dist/cli/main.js");
const INTERRUPTED = 75;
const page = readFileSync("docs/tutorials/potts-transition.md", "utf8");
const blockOf = (language) => new RegExp(`^\`\`\`${language}.*\n([^]*?)^\`\`\``, "m").exec(page)[1];
const study = blockOf("toml")
  .replace(/^lattice.*/m, 'lattice = ["6x6", "8x8", "10x10", "12x12"]')
  .replace(/^sweeps.*/m, "sweeps = 5e4");
const [scan, report] = [...blockOf("sh").matchAll(/^equienergy ([^#\n]*)/gm)].map(([, words]) => [
  MAIN,
  ...words.trim().split(" "),
]);

const [whole, broken] = ["whole", "broken"].map((name) => {
  mkdirSync(join(work, name));
  writeFileSync(join(work, name, "potts.toml"), study);
  return join(work, name);
});
const run = (cwd, program, words) => execFileSync(program, words, { cwd, encoding: "utf8" });
const listed = (name) => {
  const path = join(broken, "potts-results", name);
  return existsSync(path) ? readdirSync(path) : [];
};

const child = spawn(process.execPath, scan, { cwd: broken, stdio: "ignore" });
const ended = once(child, "exit");
while (listed("outcomes").length === 0 && child.exitCode === null) await sleep(20);
await sleep(200);
child.kill("SIGINT");
assert.equal((await ended)[0], INTERRUPTED);
assert(listed("points").length > 0, "no point was under way");

run(broken, process.execPath, scan);
run(whole, process.execPath, scan);
const tableOf = (folder) => readFileSync(join(folder, "potts-results/table.csv"), "utf8");
assert(tableOf(broken) === tableOf(whole), "the interruption changed the table");

run(broken, process.execPath, report);
assert(readdirSync(join(broken, "potts-figures")).some((name) => /\d-specificHeat\.svg$/.test(name)));

const printed = run(broken, python, ["-c", blockOf("python")]);
const [value, error] = /betaEqualWeight: (\S+) \+- (\S+)/.exec(printed).slice(1).map(Number);
assert(error < 0.005 && Math.abs(value - Math.log(1 + Math.sqrt(10))) < 4 * error, printed);
console.log(
  `The Potts tutorial survives an interruption, and on small lattices gives β_c = ${value} ± ${error}.`,
);
