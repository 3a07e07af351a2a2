import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { exact, ising, potts } from "../../dist/index.js";
import { assertFits, assertNear, finished, lab, numbersIn, rowOf, visit } from "./visit.js";

const REFERENCE = JSON.parse(readFileSync("test/fixtures/mean-field-potts.json"));

async function lanesOf(page) {
  await finished(page);
  const lanes = (await page.locator(".lane").all()).map(async (lane) => {
    const [mean, error, truth] = numbersIn(await lane.locator(".estimate").textContent());
    return { mean, error, truth, verdict: await lane.locator(".verdict b").textContent() };
  });
  return Promise.all(lanes);
}

visit(
  "the trap holds the paper's sampler, and direct draws find the truth",
  `${lab.address}#trap?time=6&third=direct`,
  async (page) => {
    const { meanLargestShare } = exact(potts({ q: 3, n: 10_000 }), { beta: 2.78 });
    const [metropolis, ebbersLowe, direct] = await lanesOf(page);
    assert.doesNotMatch(metropolis.verdict, /Mixed/);
    assert.match(ebbersLowe.verdict, /Trapped/);
    assert.ok(ebbersLowe.mean < 0.4);
    assertNear(ebbersLowe.truth, meanLargestShare, 1e-4);
    assertNear(direct.mean, meanLargestShare, 5 * direct.error);
    await assertFits(page);
  },
);

visit(
  "the keyboard changes a setting and stops a run, while the page keeps drawing",
  lab.address,
  async (page) => {
    await page.getByLabel("seconds", { exact: true }).fill("600");
    await page.keyboard.press("Enter");
    assert.equal(new URL(page.url()).hash, "#trap?time=600");
    await page.waitForFunction(() => document.querySelectorAll(".current[d]").length === 3);
    const dots = page.locator(".current").first();
    const before = await dots.getAttribute("d");
    await page.waitForFunction((old) => document.querySelector(".current").getAttribute("d") !== old, before);

    const path = [];
    while (path.length < 10 && path.at(-1) !== "Stop") {
      await page.keyboard.press("Tab");
      path.push(await page.evaluate(() => document.activeElement.name || document.activeElement.textContent));
    }
    assert.deepEqual(path, ["start", "first", "second", "third", "Run", "Stop"]);
    await page.keyboard.press("Enter");
    await finished(page);
    await page.reload();
    assert.equal(await page.getByLabel("seconds", { exact: true }).inputValue(), "600");
  },
);

visit(
  "both kinds of move find the lattice's exact energy",
  `${lab.address}#lattice?side=16&time=3`,
  async (page) => {
    const energy = exact(ising({ lattice: [16, 16] }), { beta: Math.asinh(1) / 2 }).meanEnergy / 256;
    for (const { mean, error, truth } of await lanesOf(page)) {
      assertNear(truth, energy, 1e-4);
      assertNear(mean, energy, 5 * error);
    }
    await assertFits(page);
  },
);

visit(
  "a hot Potts lattice shows every colour",
  `${lab.address}#lattice?q=7&side=32&ratio=0.2&time=1&cluster=wolff`,
  async (page) => {
    await finished(page);
    const colours = await page
      .locator("canvas")
      .evaluateAll((canvases) =>
        canvases.map(
          (canvas) =>
            new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 32, 32).data.buffer)).size,
        ),
      );
    assert.deepEqual(colours, [7, 7]);
  },
);

visit(
  "the gaps are the reference's",
  `${lab.address}#mixing?beta=2.9&n=300&samplers=metropolis,multicanonical`,
  async (page) => {
    await finished(page);
    for (const n of [30, 300]) {
      const { log10Gap } = REFERENCE.metropolis.find((row) => row.n === n && row.beta === 2.9);
      const [gap] = await rowOf(page, `${n}`);
      assertNear(Math.log10(gap), log10Gap, 1e-3);
    }
    await assertFits(page);
  },
);

visit("a bad setting in a link starts nothing", `${lab.address}#trap?n=-5&first=unknown`, async (page) => {
  assert.equal(await page.locator("input:invalid, select:invalid").count(), 2);
  assert.equal(await page.locator(".output").count(), 0);
});
