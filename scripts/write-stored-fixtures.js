// Usage: node scripts/write-stored-fixtures.js
// Stores a small run and a small study for every later release to open. Run it once for each new format version,
// and never rewrite the folder of a version that has been released.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openRun, potts, sample, scan } from "equienergy";

const draft = "test/fixtures/stored/draft";
const options = { beta: 2, sampler: "metropolis", chains: 2, sweeps: 40, seed: 1 };
await sample(potts({ q: 3, n: 6 }), { ...options, configurations: true, out: join(draft, "run") });

const study = { model: "potts", q: 3, n: [6, 0], ...options };
await scan(study, { out: join(draft, "study"), threads: 1 });
writeFileSync(join(draft, "source.json"), `${JSON.stringify(study)}\n`);
// The study names no files, so where it was made is of no interest.
const manifest = join(draft, "study/study.json");
writeFileSync(manifest, readFileSync(manifest, "utf8").replace(JSON.stringify(process.cwd()), '"."'));

try {
  renameSync(draft, `test/fixtures/stored/format-${openRun(join(draft, "run")).manifest.formatVersion}`);
} finally {
  rmSync(draft, { recursive: true, force: true });
}
