// Mean-field Potts with three colours and 3,000 sites, through the command line.
import { runCommand } from "../command.js";
import { runPeer, spinPeers } from "../peers.js";
import { medianOfThree } from "../timing.js";

const W1 = "sample potts --q 3 --n 3000 --beta 2.9 --start ordered --time 3s";

function rate(flags, counted = "updates") {
  return medianOfThree(() => {
    const { result } = runCommand(`${W1} ${flags}`);
    return result[counted] / result.seconds;
  });
}

export default async function* measure() {
  const peers = spinPeers("w1");
  const unit = "updates/s";
  const oneThread = await rate("--sampler metropolis --chains 16 --threads 1");
  yield { name: "W1 mean-field Potts, N = 3,000, 16 chains", value: oneThread, unit, peers };
  yield {
    name: "W1 two threads",
    value: await rate("--sampler metropolis --chains 16 --threads 2"),
    unit,
    peers: [{ peer: "our one thread", value: oneThread }],
  };
  yield {
    name: "W1 one chain",
    value: await rate("--sampler metropolis --chains 1 --threads 1"),
    unit,
    peers,
  };
  yield {
    name: "W1 `glauber`",
    value: await rate("--sampler glauber --threads 1"),
    unit,
    peers: [runPeer("bench_graph_tool.py", "w1-glauber")],
  };
  yield { name: "W1 `multicanonical`", value: await rate("--sampler multicanonical --threads 1"), unit };
  const steps = await rate("--sampler ebbers-lowe --threads 1", "steps");
  yield { name: "W1 `ebbers-lowe`, against Metropolis updates", value: steps, unit: "steps/s", peers };
}
