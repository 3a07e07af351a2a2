// Runs every sampler on models with exact answers, without showing it those answers, and counts the wrong verdicts.
// Usage: node scripts/verdict-study.js [seeds]
import { beg, exact, InputError, ising, potts, rem, sample } from "equienergy";
import { SAMPLER_NAMES } from "../dist/samplers/registry.js";

const SEEDS = Number(process.argv[2] ?? 2);
const BUDGETS = [500, 4000];
/** These have no kernel for some of the models, and would take most of the time. */
const SLOW = ["ebbers-lowe", "glauber", "umbrella"];
const CASES = [
  [potts({ q: 3, n: 40 }), [1, 2.8, 5]],
  [potts({ q: 10, n: 40 }), [4, 4.9, 5.4, 7]],
  [potts({ q: 10, n: 100 }), [4.7, 5.2]],
  [ising({ n: 40, field: 0.03 }), [0.8, 1.5, 2.2]],
  [beg({ n: 60, k: 1.03 }), [2, 3, 4.5]],
  [rem({ n: 10 }), [0.5, 1.2, 2]],
  [ising({ lattice: [6, 6] }), [0.3, 0.44, 0.8]],
  [ising({ lattice: [4, 4], field: 0.05 }), [0.5, 0.9]],
];

async function judged(model, options) {
  try {
    const { verdict, estimates } = await sample(model, { ...options, threads: 1, exactCheck: false });
    const error = Math.abs(estimates.energy.mean - exact(model, { beta: options.beta }).meanEnergy);
    return { status: verdict.status, errors: error / estimates.energy.mcse || 0 };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

const rows = {};
for (const sampler of SAMPLER_NAMES) {
  const runs = [];
  for (const [model, betas] of CASES) {
    for (const [beta, sweeps] of betas.flatMap((beta) => BUDGETS.map((sweeps) => [beta, sweeps]))) {
      if (SLOW.includes(sampler) && sweeps > BUDGETS[0]) continue;
      for (let seed = 1; seed <= SEEDS; seed++) {
        const run = await judged(model, { sampler, beta, sweeps, seed: 1000 * runs.length + seed });
        if (run) runs.push(run);
        if (run?.status === "mixed" && run.errors > 4) {
          console.error(
            `${sampler}, ${model.description}, β = ${beta}, ${sweeps} sweeps: ${run.errors.toFixed(1)} errors off`,
          );
        }
      }
    }
  }
  const count = (status, least = 0) =>
    runs.filter((run) => run.status === status && run.errors >= least).length;
  if (runs.length === 0) continue;
  rows[sampler] = {
    trapped: count("trapped"),
    undecided: count("undecided"),
    mixed: count("mixed"),
    "mixed, over 2 mcse off": count("mixed", 2),
    "mixed, over 4 mcse off": count("mixed", 4),
  };
}
console.table(rows);
