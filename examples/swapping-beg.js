// Ebbers, Knöpfel, Löwe and Vermet (arXiv:1206.4162) proved that swapping on the Blume–Emery–Griffiths model is
// fast where the transition is continuous, at K above 1.082, and slow where it is of first order.
import { beg, sample } from "equienergy";

const rows = [];
for (const [k, published] of [
  [1.5, "fast"],
  [1.02, "slow"],
]) {
  for (const n of [20, 60, 180]) {
    const options = { beta: 3.2, sampler: "parallel-tempering", sweeps: 4000, chains: 4, seed: 1 };
    const { estimates, settings, sweeps, verdict } = await sample(beg({ n, k }), options);
    const sweepsPerDraw = Math.round((settings.chains * sweeps) / estimates.absMagnetisation.ess);
    rows.push({ k, n, sweepsPerDraw, verdict: verdict.status, published });
  }
}
console.table(rows);
