import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { diagnoseRun, openRun, openStudy, resume, studyStatus } from "equienergy";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/scratch.js";

// Users have folders like these. If a test here fails, mend the reader and leave the fixture alone.
const FIXTURES = "test/fixtures/stored";
const path = scratch();

describe.each(readdirSync(FIXTURES))("what an earlier release stored in %s", (format) => {
  const copy = path(format);
  cpSync(join(FIXTURES, format), copy, { recursive: true });
  const [run, study] = [join(copy, "run"), join(copy, "study")];

  test("opens", () => {
    const { mean } = JSON.parse(readFileSync(join(run, "result.json"))).estimates.energy;
    expect(openRun(run).result().estimates.energy.mean).toBe(mean);
    expect(diagnoseRun(run).estimates.energy.mean).toBeCloseTo(mean, 12);
    expect([...openRun(run).configurations()]).toHaveLength(80);
  });

  test("can be extended", async () => {
    const { sweeps, estimates, exact } = await resume(run, { sweeps: 2000, threads: 1 });
    expect(sweeps).toBe(2000);
    expect(Math.abs(estimates.energy.mean - exact.meanEnergy)).toBeLessThan(4 * estimates.energy.mcse);
  });

  test("keeps its study's points and table", async () => {
    const source = JSON.parse(readFileSync(join(copy, "source.json")));
    expect(await studyStatus(source, study)).toMatchObject({ done: 1, failed: 1, missing: 0 });
    const [{ quantity, value }] = openStudy(study).table().rows;
    expect(readFileSync(join(study, "table.csv"), "utf8")).toContain(`${quantity},${value},`);
  });

  test("but not once it claims a later format", () => {
    writeFileSync(join(run, "run.json"), JSON.stringify({ formatVersion: 99, packageVersion: "9.0.0" }));
    expect(() => openRun(run)).toThrow(/written by equienergy 9.0.0 in a newer format/);
  });
});
