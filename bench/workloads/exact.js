// The time and peak memory of exact analysis at its larger sizes. Each command runs once, in a process of its own.
import { spawnSync } from "node:child_process";
import { commandRow } from "../command.js";
import { medianSeconds } from "../timing.js";

const COMMANDS = [
  "exact potts --q 3 --n 1e5 --beta 2.8",
  "exact potts --q 3 --n 1e6 --beta 2.8",
  "exact potts --q 10 --n 3000 --beta 4.95",
  "exact ising --lattice 5x5 --field 0.1 --beta 0.4",
  "exact rem --n 24 --beta 1",
  "mixing potts --q 3 --n 1000 --beta 2.8",
  "mixing potts --q 3 --n 3000 --beta 2.8",
  "mixing potts --q 3 --n 3000 --sampler multicanonical",
  "mixing potts --q 3 --n 300 --beta 2.8 --sampler ebbers-lowe",
  "mixing potts --q 3 --n 1e5 --beta 2.8 --sampler ebbers-lowe --measure bound",
  "theorem",
];

async function startSeconds(...words) {
  const twentyStarts = () => Array.from({ length: 20 }, () => spawnSync(process.execPath, words));
  return (await medianSeconds(twentyStarts)) / 20;
}

export default async function* measure() {
  const peers = [{ peer: "empty Node", value: await startSeconds("-e", "0") }];
  const value = await startSeconds("dist/cli/main.js", "phases", "potts", "--q", "3");
  yield { name: "`phases potts --q 3`", value, unit: "s", peers };
  yield* COMMANDS.map(commandRow);
}
