// Usage: npm run bench [-- NAME…], where NAME is a file in workloads/. Prints the table of docs/performance.md.
// A workload yields rows of { name, value, unit, megabytes?, peers? }. Units that end in "/s" are rates; others are costs.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { significant } from "../dist/core/digits.js";

const isPeered = (name) => /^w\d/.test(name);
const available = readdirSync(new URL("workloads", import.meta.url))
  .map((file) => file.replace(".js", ""))
  .sort((first, second) => isPeered(second) - isPeered(first));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;

const shown = (value) => (value >= 1e5 ? `${significant(value / 1e6, 3)} M` : significant(value, 3));

function cells({ name, value, unit, megabytes, peers = [] }) {
  const advantageOver = (peer) => (unit.endsWith("/s") ? value / peer.value : peer.value / value);
  const present = peers.filter(Boolean).sort((first, second) => advantageOver(first) - advantageOver(second));
  return [
    name,
    `${shown(value)} ${unit}${megabytes ? `, ${Math.round(megabytes)} MB` : ""}`,
    present.map((peer) => `${peer.peer} ${shown(peer.value)}`).join("; "),
    present.length > 0 ? significant(advantageOver(present[0]), 3) : "",
  ];
}

const printRow = (row) => console.log(`| ${row.join(" | ")} |`);

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
printRow(["Workload", "equienergy", "Peers, best first", "Advantage"]);
printRow(Array(4).fill("---"));
for (const workload of chosen) {
  const { default: measure } = await import(`./workloads/${workload}.js`);
  for await (const row of measure()) printRow(cells(row));
}
