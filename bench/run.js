// Usage: npm run bench [-- NAME…], where NAME is a file in workloads/. Prints the table of docs/performance.md.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const isPeered = (name) => /^w\d/.test(name);
const available = readdirSync(new URL("workloads", import.meta.url))
  .map((file) => file.replace(".js", ""))
  .sort((first, second) => isPeered(second) - isPeered(first));

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
console.log("| Workload | equienergy | Peers, best first | Advantage |\n| --- | --- | --- | --- |");
// A process each: a command inherits its parent's peak memory, and compiled code remembers earlier models.
for (const workload of process.argv.length > 2 ? process.argv.slice(2) : available)
  execFileSync(process.execPath, ["bench/print-rows.js", workload], { stdio: "inherit" });
