import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadTarget, sample, target } from "equienergy";
import { afterAll, expect, test } from "vitest";
import { equienergy, expectRefusal } from "../support/cli.js";
import { expectAgreement } from "../support/exact-chains.js";

const folder = mkdtempSync(join(tmpdir(), "equienergy-targets-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, code) {
  writeFileSync(join(folder, name), code);
  return join(folder, name);
}

test.each([
  ["typed.ts", "export default { dimension: 1, logDensity: (x: number[]): number => -((x[0] - 2) ** 2) };"],
  [
    "plain file.js",
    "console.log(1); export default { dimension: 1, logDensity: (x) => -((x[0] - 2) ** 2), initial: [0] };",
  ],
])("the command samples %s", (name, code) => {
  const { status, json } = equienergy([
    "sample",
    saved(name, code),
    "--sweeps",
    "2000",
    "--seed",
    "1",
    "--json",
  ]);
  expect(status).toBe(0);
  expectAgreement(json().estimates.x0, 2);
});

test.each([
  ["broken.js", "export default { dimension: 1, ", /cannot load/],
  ["bare.mjs", "export const other = 1;", /no default export/],
  ["nan.mjs", "export default { dimension: 1, logDensity: () => NaN };", /logDensity returned NaN at/],
])("%s is refused in one line", (name, code, cause) => expectRefusal(["sample", saved(name, code)], cause));

test.each(["auto", "equi-energy", "simulated-tempering"])(
  "%s gives a target's result on any number of threads",
  async (sampler) => {
    const portable = target({
      dimension: 2,
      logDensity(x, { centre }) {
        return -Math.abs(x[0] - centre) - x[1] ** 2;
      },
      observables: { isMain: () => globalThis.isTestThread === true },
      data: { centre: 1 },
      portable: true,
    });
    globalThis.isTestThread = true;
    const [one, two] = [1, 2].map((threads) => ({
      sampler,
      sweeps: sampler === "auto" ? 1.5e5 : 3e4,
      seed: 1,
      threads,
    }));
    const [alone, shared] = [await sample(portable, one), await sample(portable, two)];
    expect([shared.estimates.x0, shared.logZ]).toEqual([alone.estimates.x0, alone.logZ]);
    expect(shared.estimates.isMain.mean).toBeLessThan(alone.estimates.isMain.mean);
  },
);

test("the HP protein's density of states comes out as enumerated", async () => {
  const counts = [4, 96, 1194, 10364, 77080, 517984, 2943974, 12473446, 31656934, 36098079];
  const total = counts.reduce((sum, count) => sum + count);
  const protein = await loadTarget("examples/hp-protein.js");
  const { densityOfStates, best } = await sample(protein, { beta: 2.5, sweeps: 1e5, seed: 1 });
  expect(best.energy).toBe(-9);
  expect(densityOfStates.energies).toHaveLength(10);
  // The lowest level is found a few dozen times in a run this short, and each higher one about twice as often.
  counts.forEach((count, level) => {
    expect(Math.abs(densityOfStates.logCounts[level] - Math.log(count / total))).toBeLessThan(
      0.8 * 0.7 ** level + 0.05,
    );
  });
});
