// Ebbers and Löwe close with a conjecture: the trap persists on dense Erdős–Rényi graphs.
// With ten colours it shows on a small graph. The complete graph's exact answer stands beside the runs.
import { exact, potts, sample } from "equienergy";

const [q, n, beta] = [10, 300, 5.2];
const model = potts({ q, n, p: 0.5 });
const rows = [];
const runs = [
  ["metropolis", "ordered"],
  ["metropolis", "disordered"],
  ["equi-energy", "disordered"],
];
for (const [sampler, start] of runs) {
  const { estimates, verdict } = await sample(model, {
    beta,
    sampler,
    start,
    sweeps: 1000,
    chains: 2,
    seed: 1,
  });
  rows.push({
    sampler,
    start,
    largestShare: estimates.largestShare.mean.toFixed(3),
    verdict: verdict.status,
  });
}
rows.push({
  sampler: "exact, complete graph",
  largestShare: exact(potts({ q, n }), { beta }).meanLargestShare.toFixed(3),
});
console.table(rows);
console.log("Conjectured: the equi-energy sampler stays disordered. These runs are evidence, not a proof.");
