// Writes the files that exports.py opens.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { exportFolder, potts, sample, scan, target } from "equienergy";

const work = process.argv[2];
const model = potts({ q: 3, n: 40 });
const awkward = target({
  dimension: 4,
  names: ["=a/b", "draw", 'say "θ", twice', "log_weight"],
  initial: [0, 0, 0, 0],
  logDensity: (x) => -x.reduce((sum, value) => sum + value ** 2, 0) / 2,
});
// Up to 2,047 sweeps, a result's R-hat comes from every draw, as ArviZ's does.
const RUNS = {
  equal: [model, { beta: 2.8, sampler: "metropolis", sweeps: 2000 }],
  weighted: [model, { beta: 3.2, sampler: "multicanonical", sweeps: 2000 }],
  weightless: [model, { beta: 3.2, sampler: "simulated-tempering", sweeps: 2000 }],
  long: [model, { beta: 3.2, sampler: "multicanonical", sweeps: 100_001, chains: 3 }],
  awkward: [awkward, { sampler: "metropolis", sweeps: 1000 }],
};

for (const [name, [subject, options]] of Object.entries(RUNS)) {
  const out = join(work, name);
  await sample(subject, { ...options, seed: 1, out });
  for (const ending of ["csv", "parquet", "nc"]) await exportFolder(out, { to: `${out}.${ending}` });
  await exportFolder(out, { to: `${out}-resampled.parquet`, resample: true });
}

const out = join(work, "study");
await scan(
  { label: "=1+1", model: "potts", q: 3, n: [10, 0], beta: [1, 2], sweeps: 200, exactCheck: true },
  { out },
);
await exportFolder(out, { to: `${out}.parquet` });
writeFileSync(join(work, "runs.json"), JSON.stringify(Object.keys(RUNS)));
