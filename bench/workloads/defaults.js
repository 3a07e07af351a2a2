// What a user waits for with no options: each family of models, at a usual size and at ten times its sites.
import { commandRow } from "../command.js";

const RUNS = [
  "potts --q 5 --n 3000 --beta 3.7",
  "potts --q 5 --n 30000 --beta 3",
  "beg --n 1000 --k 1.2 --beta 1.2",
  "beg --n 10000 --k 1.2 --beta 1.2",
  "ising --lattice 40x40 --beta 0.44",
  "ising --lattice 128x128 --beta 0.44",
  "potts --q 3 --n 1000 --p 0.01 --beta 2.2",
  "potts --q 3 --n 10000 --p 0.001 --beta 2.2",
  "examples/kou-mixture.js",
  "potts --q 3 --n 20000 --beta 2.8 --sampler ebbers-lowe --start ordered --time 60s",
];

export default function* measure() {
  for (const run of RUNS) yield commandRow(`sample ${run}`);
}
