// Measures one workload, which yields rows of { name, value, unit, megabytes?, peers? }.
import { significant } from "../dist/core/digits.js";

function cells({ name, value, unit, megabytes, peers = [] }) {
  const isRate = unit.endsWith("/s");
  const shown = (figure) => (isRate ? `${significant(figure / 1e6, 3)} M` : significant(figure, 3));
  const advantageOver = (peer) => (isRate ? value / peer.value : peer.value / value);
  const present = peers.filter(Boolean).sort((first, second) => advantageOver(first) - advantageOver(second));
  return [
    name,
    `${shown(value)} ${unit}${megabytes ? `, ${Math.round(megabytes)} MB` : ""}`,
    present.map((peer) => `${peer.peer} ${shown(peer.value)}`).join("; "),
    present.length > 0 ? significant(advantageOver(present[0]), 3) : "",
  ];
}

const { default: measure } = await import(`./workloads/${process.argv[2]}.js`);
for await (const row of measure()) console.log(`| ${cells(row).join(" | ")} |`);
