// Ebbers and Löwe (2009) proved that swapping mixes slowly on the random energy model.
// Here, below the freezing temperature, the sweeps needed for one independent draw multiply with every few bits.
import { rem, sample } from "equienergy";

const DISORDERS = [1, 2, 3];
const options = { beta: 1.5, sampler: "parallel-tempering", sweeps: 5000, chains: 4, seed: 1 };

const rows = [];
for (const n of [6, 8, 10, 12]) {
  let logSweeps = 0;
  for (const disorderSeed of DISORDERS) {
    const { estimates } = await sample(rem({ n, disorderSeed }), options);
    logSweeps += Math.log((options.chains * options.sweeps) / estimates.energy.ess) / DISORDERS.length;
  }
  rows.push({ n, sweepsPerDraw: Math.round(Math.exp(logSweeps)), published: "exponential in n" });
}
console.table(rows);
