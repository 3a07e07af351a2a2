// Ising and Potts on the periodic 256×256 lattice at their critical points, then on awkward sizes.
import { ising, potts } from "../../dist/index.js";

import { runPeer, spinPeers } from "../peers.js";
import { updateRate } from "../spin-rate.js";

const pottsCase = (q) => [
  `Potts, q = ${q}`,
  `w2-potts${q}`,
  (lattice) => potts({ q, lattice }),
  Math.log(1 + Math.sqrt(q)),
];
const CASES = [["Ising", "w2-ising", (lattice) => ising({ lattice }), 0.4407], pottsCase(3), pottsCase(10)];
const AWKWARD_SIZES = [
  [250, 250],
  [101, 37],
  [32, 32, 32],
];

export default async function* measure() {
  for (const [name, workload, build, beta] of CASES) {
    const model = build([256, 256]);
    yield {
      name: `W2 ${name}, 256×256`,
      value: await updateRate(model, { beta }),
      unit: "updates/s",
      peers: spinPeers(workload),
    };
    yield {
      name: `W2 ${name}, Swendsen–Wang`,
      value: await updateRate(model, { beta, sampler: "swendsen-wang" }),
      unit: "sites/s",
      peers: [runPeer("bench_numba.py", `${workload}-sw`)],
    };
    const rates = [];
    // The critical beta in three dimensions is about half that in two.
    for (const sides of AWKWARD_SIZES)
      rates.push(await updateRate(build(sides), { beta: beta / (sides.length - 1) }));
    const sizes = AWKWARD_SIZES.map((sides) => sides.join("×")).join(", ");
    yield { name: `W2 ${name}, worst of ${sizes}`, value: Math.min(...rates), unit: "updates/s" };
  }
}
