// What storing, exporting and scanning cost. Each command runs in a process of its own.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runCommand } from "../command.js";
import { median } from "../timing.js";

const PAIRS = 3;
const POINTS = 10_000;
/** Fixed sweeps make both runs of a pair do the same work. */
const STORED_RUNS = {
  "Potts, N = 3,000, multicanonical":
    "potts --q 3 --n 3000 --beta 2.7726 --sampler multicanonical --sweeps 1e4",
  "Ising, 64×64, auto": "ising --lattice 64x64 --beta 0.44 --sweeps 2000",
  "Potts, N = 300, Metropolis": "potts --q 3 --n 300 --beta 2.8 --sampler metropolis --sweeps 1e5",
  "Potts, N = 300, all defaults": "potts --q 3 --n 300 --beta 2.8",
};

function* costOfWriting(work) {
  for (const [name, run] of Object.entries(STORED_RUNS)) {
    const pairs = Array.from({ length: PAIRS }, () => {
      const pair = ["", ` --out ${work}/run`].map(
        (out) => runCommand(`sample ${run} --seed 1${out}`).seconds,
      );
      rmSync(join(work, "run"), { recursive: true });
      return pair;
    });
    const [plain, stored] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
    yield {
      name: `Extra time for \`--out\`: ${name}`,
      value: 100 * (stored / plain - 1),
      unit: `% of ${plain.toFixed(2)} s`,
    };
  }
}

function* tenMillionDraws(work) {
  const run = join(work, "large");
  const commands = {
    store: `sample potts --q 3 --n 30 --beta 2.8 --sampler multicanonical --chains 4 --sweeps 2.5e6 --seed 1 --out ${run}`,
    "diagnose the folder": `diagnose ${run}`,
    "export CSV": `export ${run} --to ${run}.csv`,
    "diagnose the CSV": `diagnose ${run}.csv`,
    "export Parquet": `export ${run} --to ${run}.parquet`,
    "export netCDF": `export ${run} --to ${run}.nc`,
  };
  for (const [name, command] of Object.entries(commands)) {
    const { seconds, megabytes } = runCommand(command);
    yield { name: `10⁷ weighted draws: ${name}`, value: seconds, unit: "s", megabytes };
  }
}

/** The points are so small that their whole cost bounds the overhead from above. */
function* largeStudy(work) {
  const study = join(work, "study.toml");
  const grid = `model = "potts"\nq = 3\nn = 6\nbeta = { from = 0, to = 3, count = ${POINTS} }\n`;
  for (const [name, keys] of Object.entries({
    exact: 'command = "exact"',
    sample: 'sampler = "metropolis"\nchains = 2\nsweeps = 10',
  })) {
    writeFileSync(study, grid + keys);
    const { seconds } = runCommand(`scan ${study} --threads 1 --out ${work}/${name}`);
    yield {
      name: `A study of 10,000 tiny points: \`${name}\``,
      value: (1000 * seconds) / POINTS,
      unit: "ms a point",
    };
  }
}

export default function* measure() {
  const work = mkdtempSync(join(tmpdir(), "equienergy-bench-"));
  try {
    for (const part of [costOfWriting, tenMillionDraws, largeStudy]) yield* part(work);
  } finally {
    rmSync(work, { recursive: true });
  }
}
