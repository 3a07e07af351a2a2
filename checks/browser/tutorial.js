import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { userSite } from "./user-page.js";
import { assertNear, numbersIn, visit } from "./visit.js";

const blocks = readFileSync("docs/tutorials/mixture.md", "utf8").matchAll(
  /^```\w+ file=(\S+)\n([\s\S]*?)^```/gm,
);
const compilerOptions = { strict: true, noEmit: true, target: "ES2022", module: "preserve", types: [] };
const site = await userSite({
  ...Object.fromEntries([...blocks].map(([, name, code]) => [name, code])),
  "tsconfig.json": JSON.stringify({ compilerOptions }),
});
after(site.close);

test("the mixture tutorial passes the strict type checker", () => {
  const words = ["node_modules/typescript/bin/tsc", "--project", site.root];
  const { status, stdout } = spawnSync(process.execPath, words, { encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

visit("its worker finds six equal modes, and favours three components", site.address, async (page) => {
  const output = page.locator("pre", { hasText: /3 components, / });
  const [two, three] = (await output.textContent({ timeout: 60_000 })).split(/(?=3 components, )/);
  const figures = (text, label) =>
    text
      .split("\n")
      .filter((line) => line.startsWith(`  ${label}`))
      .map(numbersIn);
  assert.match(two, /^2 components, mixed/);
  assert.match(three, /^3 components, mixed/);
  assert.ok(figures(three, "log evidence")[0][0] > figures(two, "log evidence")[0][0] + 10);
  const modes = figures(three, "mode").filter(([weight]) => weight > 0.01);
  assert.equal(modes.length, 6);
  for (const [weight, error] of modes) assertNear(weight, 1 / 6, 5 * error);
});

visit("it shows progress, and stops when asked", site.address, async (page) => {
  await page.getByText("2 components: tuning").waitFor();
  await page.getByRole("button").click();
  await page.getByText("the run was stopped").waitFor();
});
