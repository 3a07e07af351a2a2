// Ising and Potts on the periodic 256×256 lattice at their critical points, then on awkward sizes.
import { ising, potts } from "../../dist/index.js";

import { runPeer } from "../peers.js";
import { updateRate } from "../spin-rate.js";

const pottsCase = (q) => [`potts${q}`, (lattice) => potts({ q, lattice }), Math.log(1 + Math.sqrt(q))];
const CASES = [["ising", (lattice) => ising({ lattice }), 0.4407], pottsCase(3), pottsCase(10)];
const AWKWARD_SIZES = [
  [250, 250],
  [101, 37],
  [32, 32, 32],
];

export default async function* measure() {
  for (const [name, build, beta] of CASES) {
    const model = build([256, 256]);
    yield {
      name: `W2 ${name}`,
      value: await updateRate(model, { beta }),
      unit: "updates/s",
      peer: runPeer("bench_numba.py", `w2-${name}`),
    };
    yield {
      name: `W2 ${name}, Swendsen–Wang`,
      value: await updateRate(model, { beta, sampler: "swendsen-wang" }),
      unit: "sites/s",
      peer: runPeer("bench_numba.py", `w2-${name}-sw`),
    };
    for (const sides of AWKWARD_SIZES) {
      // The critical beta in three dimensions is about half that in two.
      const value = await updateRate(build(sides), { beta: beta / (sides.length - 1) });
      yield { name: `W2 ${name}, ${sides.join("×")}`, value, unit: "updates/s" };
    }
  }
}
