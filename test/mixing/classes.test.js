import { expect, test } from "vitest";
import { logSumExp } from "../../dist/core/log-space.js";
import { mixing, potts } from "../../dist/index.js";

function listed(classes, ...range) {
  const logSizes = new Map();
  classes.forEach((state, logSize) => void logSizes.set(state.join(), logSize), ...range);
  return logSizes;
}

test.each([
  [2, 7],
  [3, 1],
  [3, 20],
  [5, 11],
  [9, 4],
])("the sectors at q = %i, N = %i count their states, and cover every configuration", (q, n) => {
  const { symmetric, pinned, odd } = potts({ q, n }).classes.sectors;
  for (const sector of [symmetric, pinned, odd]) expect(listed(sector).size).toBe(sector.count);
  for (const sector of [symmetric, pinned]) {
    expect(logSumExp([...listed(sector).values()])).toBeCloseTo(n * Math.log(q), 10);
  }
});

test.each([
  [3, 600],
  [4, 90],
])("at q = %i, N = %i, only classes that are small for their energy are skipped", (q, n) => {
  const model = potts({ q, n });
  const bands = model.bands();
  const depth = 3;
  let skipped = 0;
  for (let band = 0; band < bands.count; band++) {
    const range = [bands.energyAt(band + 1), bands.energyAt(band)];
    const [all, large] = [listed(model.classes, ...range), listed(model.classes.large(depth), ...range)];
    const missing = [...all].filter(([state]) => !large.has(state)).map(([, logSize]) => logSize);
    if (missing.length > 0) expect(Math.max(...missing)).toBeLessThan(Math.max(...all.values()) - depth);
    skipped += missing.length;
  }
  expect(skipped).toBeGreaterThan(model.classes.count / 10);
});

test("skipping small classes leaves the bound as it was, even with wide bands", () => {
  const model = potts({ q: 3, n: 5000 });
  const unpruned = Object.create(model, {
    classes: { value: Object.create(model.classes, { large: { value: undefined } }) },
  });
  const options = { sampler: "ebbers-lowe", beta: 2.8, levels: 40, measure: "bound" };
  const [found, expected] = [mixing(model, options), mixing(unpruned, options)];
  expect(found.log10GapUpperBound).not.toBe(expected.log10GapUpperBound);
  expect(found.log10GapUpperBound).toBeCloseTo(expected.log10GapUpperBound, 8);
});
