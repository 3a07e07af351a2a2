import assert from "node:assert/strict";
import { assertFits, assertNear, finished, lab, rowOf, visit } from "./visit.js";

const LABEL = "</script><b>";

function linkWith(code) {
  return `${lab.address}#density?${new URLSearchParams({ code, time: 1 })}`;
}

async function run(page) {
  await page.getByRole("button", { name: "Run" }).click();
  await finished(page);
}

visit("the example's weights and evidence come out", `${lab.address}#density`, async (page) => {
  await finished(page);
  for (const [label, truth] of [
    ["1", 0.5],
    ["2", 0.3],
    ["3", 0.2],
    ["logZ", Math.log(10)],
  ]) {
    const [value, error] = await rowOf(page, label);
    assertNear(value, truth, 6 * error);
  }
  await assertFits(page);
});

visit(
  "code in a link is shown and waits for Run, and its labels stay text",
  linkWith(
    `export default { dimension: 1, names: ["${LABEL}"], initial: [0], logDensity: ([x]) => -((x - 3) ** 2) }`,
  ),
  async (page) => {
    assert.match(await page.getByRole("alert").textContent(), /has not been run/);
    assert.ok((await page.locator("textarea").inputValue()).includes(LABEL));
    await page.getByLabel("sampler").selectOption("metropolis");
    assert.deepEqual([page.workers().length, await page.locator(".output").count()], [0, 0]);

    await run(page);
    const [mean, error] = await rowOf(page, LABEL);
    assertNear(mean, 3, 6 * error);
    await page.locator("svg text", { hasText: LABEL }).waitFor();
    assert.equal(await page.locator("table b, figure b").count(), 0);
  },
);

visit(
  "a syntax error shows by the editor, with its line",
  linkWith("// fine\nexport default {\n  dimension: 1 2,\n};"),
  async (page) => {
    await run(page);
    assert.match(await page.locator("form").getByRole("alert").textContent(), /^Line 3: SyntaxError/);
  },
);

visit(
  "so does a density that returns NaN",
  linkWith("export default { dimension: 1, initial: [0], logDensity: ([x]) => Math.sqrt(1 - x * x) }"),
  async (page) => {
    await run(page);
    assert.match(await page.getByRole("alert").textContent(), /logDensity returned NaN/);
  },
);

visit(
  "Stop ends a density that loops forever",
  linkWith(
    'export default { dimension: 1, initial: [0], logDensity() { console.log("looping"); for (;;); } }',
  ),
  async (page) => {
    const [worker] = await Promise.all([
      page.waitForEvent("worker"),
      page.waitForEvent("console", (message) => message.text() === "looping"),
      page.getByRole("button", { name: "Run" }).click(),
    ]);
    await Promise.all([worker.waitForEvent("close"), page.getByRole("button", { name: "Stop" }).click()]);
    assert.match(await page.getByRole("alert").textContent(), /^Stopped/);
  },
);
