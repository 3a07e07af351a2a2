import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const PEERS = process.env.EQUIENERGY_PEERS ?? "../shared/peers";

/** One peer script's `{ peer, value, unit, sanity }`, or undefined where its environment is absent. */
export function runPeer(script, workload) {
  if (!existsSync(PEERS)) return undefined;
  const command = ["run", "-n", "peers", "python", "-B", script, workload];
  const { status, stdout } = spawnSync("micromamba", command, { cwd: PEERS, encoding: "utf8" });
  return status === 0 ? JSON.parse(stdout.trim().split("\n").at(-1)) : undefined;
}

/** The peers of a workload of local moves on spins. */
export function spinPeers(workload) {
  return [runPeer("bench_numba.py", workload), runPeer("bench_graph_tool.py", workload)];
}
