import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { equienergy, expectRefusal } from "../support/cli.js";

const folder = mkdtempSync(join(tmpdir(), "equienergy-spins-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const logZ = (model, beta) => equienergy(`exact ${model} --beta ${beta} --json`).json().logZ;
const best = (model) =>
  equienergy(`sample ${model} --beta 1 --sampler metropolis --sweeps 200 --seed 1 --json`).json().best;

test("flags describe each geometry", () => {
  expect(logZ("ising --lattice 10 --boundary open --coupling 2", 0.5)).toBeCloseTo(
    Math.log(2 * (2 * Math.cosh(1)) ** 9),
    12,
  );
  expect(logZ(`potts --q 3 --graph ${saved("four.col", "p edge 4 1\ne 1 2\n")}`, 0)).toBeCloseTo(
    4 * Math.log(3),
    12,
  );
  // Curie–Weiss also counts each spin's coupling to itself.
  expect(logZ("ising --n 8 --field 0.2", 1)).toBeCloseTo(logZ("ising --n 8 --p 1 --field 0.2", 1) + 0.5, 12);
});

test("search problems report their best states", () => {
  expect(best(`maxcut --file ${saved("square.txt", "4 4\n1 2 1\n2 3 1\n3 4 1\n1 4 1\n")}`).cut).toBe(4);
  const terms = saved("terms.txt", "2 3\n1 1 3\n2 2 2\n1 2 -2\n");
  expect(best(`qubo --file ${terms}`)).toEqual({ energy: -3, value: 3, state: { 1: 1, 2: 0 } });
  expect(best(`knapsack --file ${saved("items.txt", "2 5\n3 4\n7 2\n")}`).value).toBe(7);
});

test("bad flags and files are refused", () => {
  expectRefusal("exact ising --lattice 4xx4 --beta 1", /sides such as 64x64/);
  expectRefusal("exact maxcut --beta 1", /--file/);
  expectRefusal(
    `exact ising --graph ${saved("bad.txt", "3 2\n1 2 1\n2 x 1\n")} --beta 1`,
    /bad\.txt: line 3/,
  );
});
