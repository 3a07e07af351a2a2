import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { EigenvalueDecomposition, Matrix, solve } from "ml-matrix";

const folder = process.argv[2];

function assertClose(found, expected, name) {
  assert.ok(Math.abs(found / expected - 1) < 1e-9, `${name} is ${found}, not ${expected}`);
}

function check(file, headerLines, expected) {
  const path = join(folder, file);
  const mixing = (...flags) =>
    spawnSync(process.execPath, ["dist/cli/main.js", "mixing", "--matrix", path, ...flags], {
      encoding: "utf8",
    });
  const refusal = mixing();
  assert.equal(refusal.status, 2);
  assert.match(refusal.stderr, /row \d+ sums to .*--normalise/);

  const lines = readFileSync(path, "utf8").trim().split("\n").slice(headerLines);
  const raw = new Matrix(lines.map((line) => line.trim().split(/[ ,]/).map(Number)));
  const matrix = raw.divColumnVector(raw.sum("row"));
  const last = matrix.rows - 1;
  const result = JSON.parse(mixing("--normalise", "--to", expected.lastState, "--json").stdout);
  assert.equal(result.classes.length, expected.classes);
  assert.equal(result.reversible, false);

  const times = solve(Matrix.eye(last).sub(matrix.subMatrix(0, last - 1, 0, last - 1)), Matrix.ones(last, 1));
  for (const [state, time] of times.to1DArray().entries())
    assertClose(result.hitting.meanSteps[state], time, "a hitting time");

  const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(matrix);
  const moduli = realEigenvalues.map((real, index) => Math.hypot(real, imaginaryEigenvalues[index]));
  assertClose(result.absoluteGap, 1 - moduli.sort((first, second) => second - first)[1], "the absolute gap");

  const worstDistance = (steps) =>
    Math.max(...matrix.mpow(steps).subRowVector(result.stationary).abs().sum("row")) / 2;
  assert.ok(worstDistance(2 ** 14) < 1e-9);
  assert.ok(worstDistance(result.mixingSteps) <= 0.25 && worstDistance(result.mixingSteps - 1) > 0.25);
  console.log(`${file}: law, absolute gap, hitting times and mixing time agree with dense linear algebra`);
}

check("JLT.csv", 1, { lastState: "7", classes: 2 });
check("counts_C_1_lag.dat", 0, { lastState: "20", classes: 1 });
