import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { exact, ising, knapsack, potts, qubo, readGraph, readQubo, sample } from "equienergy";

const read = (file) => readFileSync(join(process.argv[2], file), "utf8");

function assertClose(found, expected, name) {
  assert.ok(Math.abs(found / expected - 1) < 1e-9, `${name} is ${found}, not ${expected}`);
}

// The tables give e = (E + ½) / N and its square. With two colours, E is half that of Curie–Weiss less N / 4.
for (const q of [2, 4]) {
  for (const row of read(`mean-field/Q_${q}__J_1.0__N_8.dat`).trim().split("\n")) {
    const [temperature, mean, meanSquare] = row.split(" ").map(Number);
    const laws = [exact(potts({ q, n: 8 }), { beta: 1 / temperature })];
    if (q === 2) {
      const { meanEnergy, energyVariance } = exact(ising({ n: 8 }), { beta: 0.5 / temperature });
      laws.push({ meanEnergy: meanEnergy / 2 - 2, energyVariance: energyVariance / 4 });
    }
    for (const { meanEnergy, energyVariance } of laws) {
      assertClose((meanEnergy + 0.5) / 8, mean, "e");
      assertClose(energyVariance / 64 + mean ** 2, meanSquare, "e²");
    }
  }
}
console.log("mean-field Potts and Curie–Weiss match the tables");

for (const [file, ...expected] of [
  ["G11-crlf.txt", 800, 1600, 34],
  ["queen5_5.col", 25, 160, 160],
  ["karate.mtx", 34, 78, 78],
  ["jagmesh7.mtx", 1138, 3156, 3156],
  ["mqlib_sampleMaxCut.txt", 3, 2, 1],
]) {
  const { vertices, weights, fields } = readGraph(read(`formats/${file}`));
  assert.deepEqual([vertices, weights.length, weights.reduce((sum, weight) => sum + weight)], expected, file);
  assert.equal(fields, undefined);
}
const beasley = readQubo(read("formats/bqp50_1.qubo"));
assert.deepEqual(
  [beasley.vertices, beasley.linear.filter(Boolean).length, beasley.weights.length],
  [50, 3, 108],
);
const problem = readQubo(read("formats/mqlib_sampleQUBO.txt"));
const allSet = [...problem.linear, ...problem.weights].reduce((sum, term) => sum + term);
assert.equal(-allSet, -5);
assertClose(-exact(qubo({ problem }), { beta: 100 }).meanEnergy, 6, "the QUBO's maximum");
console.log("the graph and QUBO files are read as described");

for (const [name, optimum, beta] of [
  ["f1_l-d_kp_10_269", 295, 0.5],
  ["f5_l-d_kp_15_375", 481.069368, 0.3],
  ["f8_l-d_kp_23_10000", 9767, 0.02],
  ["knapPI_1_100_1000_1", 9147, 0.01],
  ["knapPI_2_200_1000_1", 1634, 0.06],
]) {
  const model = knapsack({ file: { name, text: read(`knapsack/${name}`) } });
  assertClose(exact(model, { beta: 1e4 }).value, optimum, `the optimum of ${name}`);
  const { best } = await sample(model, { beta, sampler: "multicanonical", sweeps: 4e4, seed: 1, threads: 1 });
  assert.ok(best.value <= optimum && best.value >= 0.99 * optimum, `${name}: sampling reached ${best.value}`);
}
console.log("exact sums give the knapsack optima, and sampling comes within 1% of them");
