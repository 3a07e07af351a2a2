// Compares the evidence of mixture models, over seeds, with the sum over all allocations of ten values.
// Usage: node scripts/mixture-evidence-study.js [seeds] [sweeps]
import { sample, target } from "equienergy";
import { logEvidence, mixtureModel } from "../test/support/normal-mixture-model.js";

const [seeds = 20, sweeps = 4096] = process.argv.slice(2).map(Number);
const VALUES = [-4.3, -3.6, -4.1, -3.2, -4.9, 3.1, 4.2, 3.8, 4.6, 2.9];

for (const count of [2, 3]) {
  const model = target(mixtureModel(count, VALUES));
  const truth = logEvidence(count, VALUES);
  const runs = [];
  for (let seed = 1; seed <= seeds; seed++) {
    const { logZ, verdict } = await sample(model, { sweeps, seed, threads: 1 });
    runs.push({
      score: (logZ.value - truth) / logZ.error,
      error: logZ.error,
      isMixed: verdict.status === "mixed",
    });
  }
  const mean = (figure) => runs.reduce((sum, run) => sum + figure(run), 0) / seeds;
  console.log(`${count} components, log evidence ${truth}:`, {
    mixed: mean(({ isMixed }) => isMixed),
    withinTwoErrors: mean(({ score }) => Math.abs(score) < 2),
    rootMeanSquareScore: Math.sqrt(mean(({ score }) => score ** 2)),
    meanScore: mean(({ score }) => score),
    meanError: mean(({ error }) => error),
  });
}
