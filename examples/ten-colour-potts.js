// The first-order transition of the ten-colour Potts model on small square lattices, from the library.
// docs/tutorials/potts-transition.md does the same as a study, and extrapolates to infinite size.
import { potts, sample } from "equienergy";

const shown = ({ value, error }) => `${value.toFixed(4)} ± ${error.toFixed(4)}`;

for (const side of [8, 12, 16]) {
  const model = potts({ q: 10, lattice: [side, side] });
  const options = { beta: Math.log(1 + Math.sqrt(10)), sampler: "multicanonical", sweeps: 3e5, seed: 1 };
  const { verdict, details } = await sample(model, options);
  console.log(`${model.description}: ${verdict.status}`);
  for (const [name, figure] of Object.entries(details.transition)) console.log(`  ${name}: ${shown(figure)}`);
}
