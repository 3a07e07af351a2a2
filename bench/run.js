// Usage: npm run bench [-- NAME…], where NAME is a file in workloads/.
// A workload yields rows of { name, value, unit, peer? }. Units that end in "/s" are rates; others are costs.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { table } from "../dist/cli/table.js";
import { significant } from "../dist/core/digits.js";

const available = readdirSync(new URL("workloads", import.meta.url)).map((file) => file.replace(".js", ""));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;

function cells({ name, value, unit, peer }) {
  const ours = [name, significant(value, 3), unit];
  if (!peer) return [...ours, "", "", ""];
  const advantage = unit.endsWith("/s") ? value / peer.value : peer.value / value;
  return [...ours, peer.peer, significant(peer.value, 3), `${significant(advantage, 3)}×`];
}

const rows = [["workload", "equienergy", "unit", "peer", "its figure", "advantage"]];
for (const workload of chosen) {
  const { default: measure } = await import(`./workloads/${workload}.js`);
  for await (const row of measure()) {
    console.error(`measured ${row.name}`);
    rows.push(cells(row));
  }
}
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n\n${table(rows)}`);
