// The kernels in Chromium beside Node, a user's bundle, and the report of a long run. Needs chromium on the PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../../checks/browser/chromium.js";
import { DENSITY_SCRIPT, userPage } from "../../checks/browser/user-page.js";
import * as library from "../../dist/node/index.js";
import { median, medianSeconds } from "../timing.js";

const ROUNDS = 5;
const CASES = [
  ["Mean-field Potts", "potts", { q: 3, n: 10_000 }, { beta: 2.8 }],
  ["Ising lattice", "ising", { lattice: [256, 256] }, { beta: 0.4407 }],
  ["Potts lattice", "potts", { q: 3, lattice: [256, 256] }, { beta: 1.005 }],
  ["Swendsen–Wang", "ising", { lattice: [256, 256] }, { beta: 0.4407, sampler: "swendsen-wang" }],
];

/** Its text runs in the page too, so it uses nothing from this file. */
async function updateRate([kind, parameters, options], { sample, ...models } = window.library) {
  const settings = { sampler: "metropolis", time: 1, threads: 1, start: "ordered", exactCheck: false };
  const { updates, seconds } = await sample(models[kind](parameters), { ...settings, ...options });
  return updates / seconds;
}

async function* kernelRates() {
  const site = await userPage(
    'import { ising, potts, sample } from "equienergy"; window.library = { ising, potts, sample };',
  );
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(site.address);
    for (const [name, ...run] of CASES) {
      // Taking turns spreads the machine's other work over both.
      const [inChromium, inNode] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        inChromium.push(await page.evaluate(updateRate, run));
        inNode.push(await updateRate(run, library));
      }
      const peers = [{ peer: "itself in Node", value: median(inNode) }];
      yield { name: `${name}, in Chromium`, value: median(inChromium), unit: "updates/s", peers };
    }
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}

async function* longReport() {
  const out = mkdtempSync(join(tmpdir(), "equienergy-bench-"));
  try {
    const model = library.target({
      dimension: 3,
      initial: [0, 0, 0],
      logDensity: ([x, y, z]) => -x * x - y * y - z * z,
    });
    await library.sample(model, { sampler: "metropolis", chains: 8, sweeps: 1.25e6, seed: 1, out });
    const write = () =>
      execFileSync(process.execPath, ["dist/cli/main.js", "report", out], { stdio: "ignore" });
    yield { name: "`report` of 10⁷ draws", value: await medianSeconds(write), unit: "s" };
    yield {
      name: "The page of that report",
      value: statSync(join(out, "report.html")).size / 1e6,
      unit: "MB",
    };
  } finally {
    rmSync(out, { recursive: true });
  }
}

export default async function* measure() {
  const site = await userPage(DENSITY_SCRIPT);
  await site.close();
  yield { name: "A Vite bundle that samples a density", value: site.gzippedBytes / 1000, unit: "kB gzipped" };
  yield* kernelRates();
  yield* longReport();
}
