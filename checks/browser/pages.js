import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { folderReport } from "../../dist/node/folder-report.js";
import { exact, potts, sample, target } from "../../dist/node/index.js";
import { writePage } from "../../dist/node/write-report.js";
import { DENSITY_SCRIPT, userPage } from "./user-page.js";
import { assertFits, assertNear, rowOf, visit } from "./visit.js";

const LABEL = "</script><b>";

const scratch = mkdtempSync(join(tmpdir(), "equienergy-browser-"));
after(() => rmSync(scratch, { recursive: true }));

function reportOf(name, model, options) {
  return async () => {
    const out = join(scratch, name);
    await sample(model, { ...options, sweeps: 2000, seed: 1, out });
    await writePage(folderReport(out), `${out}.html`);
    return pathToFileURL(`${out}.html`);
  };
}

const model = potts({ q: 3, n: 30 });
visit(
  "a report leads with its verdict, and agrees with the exact sums",
  reportOf("potts", model, { beta: 2.9, sampler: "parallel-tempering" }),
  async (page) => {
    assert.match(await page.locator("h1 + *").textContent(), /Mixed/);
    const [mean, error, shown] = await rowOf(page, "energy");
    const { meanEnergy } = exact(model, { beta: 2.9 });
    assertNear(shown, meanEnergy, error / 10);
    assertNear(mean, meanEnergy, 4 * error);
    await assertFits(page);
  },
);

const labelled = target({ dimension: 1, names: [LABEL], initial: [0], logDensity: ([x]) => -x * x });
visit("a report shows a label as text", reportOf("labelled", labelled, {}), async (page) => {
  assert.equal(await page.locator("td", { hasText: LABEL }).count(), 1);
  assert.ok((await page.locator("svg text", { hasText: LABEL }).count()) > 0);
  assert.equal(await page.locator("script, td b, svg b").count(), 0);
});

let site;
after(() => site?.close());
async function buildSite() {
  site = await userPage(DENSITY_SCRIPT);
  return site.address;
}
visit(
  "the library bundles under Vite without shims, and samples in a plain page",
  buildSite,
  async (page) => {
    assert.deepEqual(site.warnings, []);
    const { verdict, estimates } = await page.evaluate(() => window.running);
    assert.equal(verdict.status, "mixed");
    assertNear(estimates.x0.mean, 3, 4 * estimates.x0.mcse);
    assert.ok(site.gzippedBytes < 60_000, `the bundle is ${site.gzippedBytes} bytes gzipped`);
  },
);
