// The equi-energy sampler on the square Ising lattice, beside Kaufman's exact solution.
// One run below the critical temperature serves every higher temperature too, by reweighting.
import { exact, ising, sample } from "equienergy";

const model = ising({ lattice: [12, 12] });
const options = { beta: 0.5, sampler: "equi-energy", sweeps: 5000, chains: 8, seed: 1 };
const { reweighted, logZ, verdict } = await sample(model, {
  ...options,
  reweight: [0.2, 0.3, 0.4, 0.44, 0.5],
});

const withError = (value, error) => `${value.toFixed(2)} ± ${error.toFixed(2)}`;
console.table(
  reweighted.map(({ beta, estimates: { energy } }) => ({
    beta,
    energy: withError(energy.mean, energy.mcse),
    kaufman: exact(model, { beta }).meanEnergy.toFixed(2),
  })),
);
console.log(
  `log Z ${withError(logZ.value, logZ.error)}; Kaufman ${exact(model, { beta: 0.5 }).logZ.toFixed(2)}`,
);
console.log(`${verdict.status}: ${verdict.reason}`);
