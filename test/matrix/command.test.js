import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { equienergy, expectRefusal } from "../support/cli.js";

const folder = mkdtempSync(join(tmpdir(), "matrix-"));
afterAll(() => rmSync(folder, { recursive: true }));

function mixing(text, ...flags) {
  const path = join(folder, "matrix.csv");
  writeFileSync(path, text);
  return ["mixing", "--matrix", path, ...flags];
}

test("counts need --normalise, and then give labelled JSON", () => {
  const counts = "dry,wet\n90,10\n20,20\n";
  expectRefusal(mixing(counts), /row dry sums to 100, row wet sums to 40; use --normalise/);
  const result = equienergy(mixing(counts, "--normalise", "--from", "DRY", "--to", "wet", "--json")).json();
  expect(result).toMatchObject({
    states: ["dry", "wet"],
    stationary: [expect.closeTo(5 / 6, 12), expect.closeTo(1 / 6, 12)],
    log10Gap: expect.closeTo(Math.log10(0.6), 12),
    log10EscapeSteps: expect.closeTo(1, 12),
    mixingSteps: 0,
  });
});

test("the report says what each number is, and why one is missing", () => {
  const { status, stdout } = equienergy(mixing("0 1\n1 0\n"));
  expect(status).toBe(0);
  expect(stdout).toMatch(/^2 states: irreducible, period 2, reversible/);
  expect(stdout).toMatch(/^gap +2\.00000 +exact$/m);
  expect(stdout).toMatch(/never mixes: it has period 2/);
});

test("the report lists classes and where each start ends", () => {
  const { stdout } = equienergy(mixing("1 0 0\n1e-130 1 0\n3e-130 0 1\n", "--transpose"));
  expect(stdout).toMatch(/^ +1 +transient +1 +1$/m);
  expect(stdout).toMatch(/^ +1 +0 +0\.250000 +0\.750000 +2\.50000e129$/m);
});

test("a file that is not there is named", () => {
  expectRefusal(["mixing", "--matrix", join(folder, "absent.csv")], /absent\.csv/);
});
