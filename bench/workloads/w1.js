import { spawnSync } from "node:child_process";
import { runCommand } from "../command.js";
import { runPeer } from "../peers.js";
import { medianOfThree, medianSeconds } from "../timing.js";

const W1 = "sample potts --q 3 --n 3000 --beta 2.9 --start ordered --time 3s";

function rate(flags, counted = "updates") {
  return medianOfThree(() => {
    const { result } = runCommand(`${W1} ${flags}`);
    return result[counted] / result.seconds;
  });
}

export default async function* measure() {
  const peer = runPeer("bench_numba.py", "w1");
  const unit = "updates/s";
  const oneThread = await rate("--sampler metropolis --chains 16 --threads 1");
  yield { name: "W1 metropolis, 16 chains", value: oneThread, unit, peer };
  const twoThreads = await rate("--sampler metropolis --chains 16 --threads 2");
  yield {
    name: "W1 the same, 2 threads",
    value: twoThreads,
    unit,
    peer: { peer: "1 thread", value: oneThread },
  };
  yield {
    name: "W1 metropolis, 1 chain",
    value: await rate("--sampler metropolis --chains 1 --threads 1"),
    unit,
    peer,
  };
  yield { name: "W1 glauber", value: await rate("--sampler glauber --threads 1"), unit };
  yield { name: "W1 multicanonical", value: await rate("--sampler multicanonical --threads 1"), unit };
  const steps = await rate("--sampler ebbers-lowe --threads 1", "steps");
  yield { name: "W1 ebbers-lowe, growing archive", value: steps, unit: "steps/s", peer };

  const long = runCommand(
    "sample potts --q 3 --n 20000 --beta 2.8 --sampler ebbers-lowe --start ordered --time 60s",
  );
  yield { name: "ebbers-lowe, N = M = 20,000, 60 s", value: long.megabytes, unit: "MB" };
  for (const [q, n, beta] of [
    [3, 1e5, 2.8],
    [3, 1e6, 2.8],
    [10, 300, 4.95],
    [10, 3000, 4.95],
  ]) {
    const { seconds, megabytes } = runCommand(`exact potts --q ${q} --n ${n} --beta ${beta}`);
    yield { name: `exact, q = ${q}, N = ${n}`, value: seconds, unit: "s" };
    yield { name: "the same, peak memory", value: megabytes, unit: "MB" };
  }

  const twentyStarts = (...words) =>
    medianSeconds(() => Array.from({ length: 20 }, () => spawnSync(process.execPath, words)));
  const node = { peer: "empty Node", value: (await twentyStarts("-e", "0")) / 20 };
  const value = (await twentyStarts("dist/cli/main.js", "phases", "potts", "--q", "3")) / 20;
  yield { name: "phases", value, unit: "s", peer: node };
}
