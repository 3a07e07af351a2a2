// Spin glasses on a random graph of 10,000 vertices and 30,000 edges: ±1 couplings, or Gaussian couplings and fields.
import { ising } from "../../dist/index.js";
import { gaussian, plusOrMinusOne, randomGraph } from "../../test/support/spins.js";
import { spinPeers } from "../peers.js";
import { updateRate } from "../spin-rate.js";

const DISORDER = { pm: { weight: plusOrMinusOne }, gauss: { weight: gaussian, field: gaussian } };

export default async function* measure() {
  for (const [kind, disorder] of Object.entries(DISORDER)) {
    const model = ising({ graph: randomGraph({ vertices: 10_000, edges: 30_000, ...disorder }) });
    for (const beta of [0.5, 1]) {
      const peers = spinPeers(`w3-${kind}-${beta.toFixed(1)}`);
      for (const chains of [16, 1]) {
        const name = `W3 ${kind === "pm" ? "±1" : "normal"} graph, β = ${beta}, ${chains === 1 ? "one chain" : `${chains} chains`}`;
        yield { name, value: await updateRate(model, { beta, chains }), unit: "updates/s", peers };
      }
    }
  }
}
