import { potts } from "equienergy";
import { expect, test } from "vitest";
import { Random, seededWords } from "../../dist/core/random.js";
import { slotToDraw, slotToFill } from "../../dist/samplers/archive.js";
import { Ladder } from "../../dist/samplers/ebbers-lowe/ladder.js";
import { PottsStepper } from "../../dist/samplers/ebbers-lowe/potts-stepper.js";
import { emptyArchive, GenericStepper } from "../../dist/samplers/ebbers-lowe/tower.js";
import { momentsOf } from "../../dist/stats/moments.js";

const LEVELS = 2;
const STEPS = 60;
const REPEATS = 10_000;

/** After a few steps from empty archives, the order of moves across levels still shows in all of these. */
function summariesOf(model, stepper) {
  const random = new Random(seededWords(9));
  const start = model.start("ordered", random);
  const archive = emptyArchive(LEVELS, start);
  const tower = { particles: new Int32Array((LEVELS + 1) * start.length), archive, target: start.slice() };
  const rows = [];
  stepper.working(tower, () => {
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      for (let level = 0; level <= LEVELS; level++) tower.particles.set(start, level * start.length);
      tower.archive.headers.fill(0);
      Object.assign(tower, { jumpsTried: 0, jumpsTaken: 0 });
      const updates = stepper.takeSteps(tower, STEPS, random);
      rows.push([updates, tower.jumpsTried, tower.jumpsTaken, ...tower.particles, ...tower.archive.headers]);
    }
  });
  return rows[0].map((_, column) => momentsOf(Float64Array.from(rows, (row) => row[column])));
}

function largestDisagreement(first, second) {
  const score = ({ mean, variance }, index) =>
    Math.abs(mean - second[index].mean) / Math.sqrt((variance + second[index].variance) / REPEATS) || 0;
  return Math.max(...first.map(score));
}

test.each([2, 3, 5])(
  "the kernel, which takes the levels in turn, has the law of the plain chain at q = %i",
  (q) => {
    const model = potts({ q, n: 7 });
    const ladder = (options) => new Ladder(model, 3, { levels: LEVELS, ...options });
    const plain = summariesOf(model, new GenericStepper(model, ladder()));
    expect(
      largestDisagreement(plain, summariesOf(model, new PottsStepper(model, ladder(), STEPS))),
    ).toBeLessThan(4);
    const otherRule = new PottsStepper(model, ladder({ memory: "distinct" }), STEPS);
    expect(largestDisagreement(plain, summariesOf(model, otherRule))).toBeGreaterThan(4);
  },
);

test("a full cell keeps refreshing, and a band never draws from another that shares its cell", () => {
  const random = new Random(seededWords(2));
  const archive = emptyArchive(3000, new Int32Array(3));
  const visits = Array.from({ length: 20_000 }, () => slotToFill(archive, 5, 7, random));
  const lateRate = visits.slice(10_000).filter((slot) => slot >= 0).length / 10_000;
  expect(Math.abs(lateRate - 1 / 16)).toBeLessThan(4 * Math.sqrt(1 / 16 / 10_000));
  expect(visits).toContain(slotToDraw(archive, 5, 7, random));
  expect(slotToDraw(archive, 5, 7 + archive.cellsPerLevel, random)).toBe(-1);
});
