// Reads files of two sizes, each in a process of its own, and checks that time and memory grow in proportion.
// Usage: node checks/reader-growth.js [CELLS], where the larger files have ten times so many cells.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { READERS } from "../test/support/reader-fuzz.js";

const GROWTH = 10;
/** Quadratic work would grow a hundredfold. The rest is room for caches and the garbage collector. */
const MOST_RATIO = 25;
const MARKET = "%%MatrixMarket matrix coordinate real general";

const joined = (count, item, separator) =>
  Array.from({ length: count }, (_, index) => item(index)).join(separator);
const lines = (count, line) => joined(count, line, "\n");
const ring = (count) => lines(count, (row) => `${row + 1} ${((row + 1) % count) + 1} 0.5`);
const table = (rows, columns) =>
  lines(rows, (row) => joined(columns, (column) => (((row + 7) * (column + row)) % 997) / 8, ","));
const draws = (rows, columns) => `${joined(columns, (column) => `x${column}`, ",")}\n${table(rows, columns)}`;

/** From a number of cells to a reader's name and its file. */
const FILES = {
  "text labels": (cells) => ["graph", lines(cells / 2, (row) => `v${row},v${(7 * row + 1) % (cells / 2)}`)],
  MQLib: (cells) => ["qubo", `${cells / 4} ${cells / 4}\n${ring(cells / 4)}`],
  "sparse matrix": (cells) => [
    "matrix",
    `${MARKET}\n${cells / 4} ${cells / 4} ${cells / 4}\n${ring(cells / 4)}`,
  ],
  "dense matrix": (cells) => ["matrix", table(Math.round(cells ** 0.5), Math.round(cells ** 0.5))],
  "long draws": (cells) => ["draws", draws(cells / 4, 4)],
  "wide draws": (cells) => ["draws", draws(20, cells / 20)],
};

const [cells = 40_000, only] = process.argv.slice(2);
if (only) {
  const [reader, text] = FILES[only](Number(cells));
  const start = process.cpuUsage();
  READERS[reader].read(text);
  console.log(JSON.stringify([process.cpuUsage(start).user, process.resourceUsage().maxRSS / 1024]));
} else {
  for (const name of Object.keys(FILES)) {
    const [small, large] = [cells, GROWTH * cells].map((size) =>
      JSON.parse(execFileSync(process.execPath, [process.argv[1], size, name])),
    );
    const [time, memory] = [0, 1].map((field) => large[field] / small[field]);
    const finding = `${name}: ${time.toFixed(1)} times the CPU, ${memory.toFixed(1)} times the memory (${large[1].toFixed(0)} MB)`;
    assert.ok(time < MOST_RATIO && memory < GROWTH, finding);
    console.log(finding);
  }
}
