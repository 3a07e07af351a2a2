// Usage: node bench/survey.js [MODELS] [SAMPLERS], each a regular expression.
// Gives every sampler a second of one thread on each family of models, to show which pairs are outliers.
import { beg, InputError, ising, knapsack, potts, qubo, rem, sample, target } from "equienergy";
import { significant } from "../dist/core/digits.js";
import { SAMPLER_NAMES } from "../dist/samplers/registry.js";
import { gaussian, randomGraph, randomOf } from "../test/support/spins.js";

const glass = (vertices, degree) =>
  randomGraph({ vertices, edges: (vertices * degree) / 2, weight: gaussian });

function randomKnapsack(length) {
  const random = randomOf(1);
  const amounts = (most) => Array.from({ length }, () => 1 + random.below(most));
  return knapsack({ values: amounts(100), weights: amounts(1e5), capacity: 12_345 * length });
}

function twoWells(dimension) {
  return target({
    dimension,
    prior: { uniform: Array(dimension).fill([-10, 10]) },
    logLikelihood(x) {
      let [squares, sum] = [0, 0];
      for (let axis = 0; axis < x.length; axis++) {
        squares += x[axis] * x[axis];
        sum += x[axis];
      }
      return 2 * Math.abs(sum) - squares / 2;
    },
  });
}

const MODELS = [
  [potts({ q: 5, n: 80 }), 3.5],
  [potts({ q: 5, n: 30_000 }), 3],
  [ising({ n: 500, field: 0.001 }), 1.1],
  [beg({ n: 400, k: 1.2 }), 1.2],
  [rem({ n: 40 }), 0.8],
  [randomKnapsack(60), 0.03],
  [randomKnapsack(5000), 0.03],
  [ising({ lattice: [14, 14] }), 0.42],
  [ising({ lattice: [300, 300] }), 0.35],
  [potts({ q: 5, lattice: [40, 40] }), 1.1],
  [potts({ q: 3, n: 1000, p: 0.01 }), 2.2],
  [ising({ graph: glass(200, 5) }), 0.6],
  [ising({ graph: glass(20_000, 5) }), 0.4],
  [qubo({ problem: glass(300, 150) }), 0.06],
  [twoWells(3), 1],
  [twoWells(30), 1],
];

async function rowOf(model, options) {
  const start = performance.now();
  const { updates, seconds, estimates, verdict } = await sample(model, { ...options, time: 1, threads: 1 });
  return {
    "M updates/s": Number(significant(updates / seconds / 1e6, 3)),
    "ESS of the energy": Math.round(estimates.energy.ess),
    verdict: verdict.status,
    seconds: Number(significant((performance.now() - start) / 1000, 2)),
  };
}

const [modelPattern, samplerPattern] = [2, 3].map((index) => new RegExp(process.argv[index] ?? ""));
for (const [model, beta] of MODELS.filter(([{ description }]) => modelPattern.test(description))) {
  const rows = {};
  for (const sampler of ["auto", ...SAMPLER_NAMES].filter((name) => samplerPattern.test(name))) {
    try {
      rows[sampler] = await rowOf(model, { sampler, beta });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  console.log(`${model.description}, β = ${beta}`);
  console.table(rows);
}
