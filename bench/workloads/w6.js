// A Metropolis walk in a double well: the gap and passage time of 100,000 states, the stationary law of 2,000.
import { logSumExp } from "../../dist/core/log-space.js";
import { log10HittingTimes, logStationaryLaw, spectralGap } from "../../dist/exact/chain/index.js";
import { doubleWell } from "../../test/support/chains.js";
import { runPeer } from "../peers.js";
import { medianSeconds } from "../timing.js";

const TASKS = [
  {
    name: "gap",
    workload: "gap",
    error: ({ chain, logWeights, gap }) => 10 ** spectralGap(chain, logWeights).log10Gap / gap - 1,
  },
  {
    name: "passage time",
    workload: "mfpt",
    error: ({ chain, origin, targets, passageTime }) =>
      10 ** log10HittingTimes(chain, targets)[origin] / passageTime - 1,
  },
];

function requireAccurate(error) {
  if (!(Math.abs(error) < 1e-8)) throw new Error(`a timed answer is off by ${error}`);
}

export default async function* measure() {
  const shallow = doubleWell(5, 400, 250);
  const deep = doubleWell(40, 400, 250);
  for (const { name, workload, error } of TASKS) {
    yield { name: `W6 ${name}, barrier 40`, value: Math.abs(error(deep)), unit: "relative error" };
    const value = await medianSeconds(() => requireAccurate(error(shallow)));
    const peers = ["SuperLU", "CHOLMOD"].map((solver) => {
      const peer = runPeer("bench_scipy.py", `w6-${workload}-${solver.toLowerCase()}`);
      return peer && { ...peer, peer: solver };
    });
    yield { name: `W6 ${name}, 100,000 states`, value, unit: "s", peers };
  }

  const { chain, logWeights } = doubleWell(40, 50, 40);
  const logTotal = logSumExp(logWeights);
  logStationaryLaw(chain).forEach(
    (logMass, state) => void requireAccurate(logMass + logTotal - logWeights[state]),
  );
  const value = await medianSeconds(() => logStationaryLaw(chain));
  yield {
    name: "W6 stationary law, 2,000 states; the peer is dense",
    value,
    unit: "s",
    peers: [runPeer("bench_quantecon.py", "w6-gth")],
  };
}
