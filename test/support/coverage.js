import { sample } from "equienergy";
import { expect } from "vitest";

/** Over many seeds of an easy case: nearly all runs are mixed, and ±2 mcse covers about as often as it should. */
export async function expectCalibrated(model, options, truths, seeds = 200) {
  const runs = [];
  for (let seed = 1; seed <= seeds; seed++)
    runs.push(await sample(model, { threads: 1, exactCheck: false, ...options, seed }));
  const mixed = runs.filter(({ verdict }) => verdict.status === "mixed");
  const complaint = runs.find((run) => !mixed.includes(run))?.verdict.reason;
  expect(mixed.length / seeds, complaint).toBeGreaterThanOrEqual(0.95);

  // From 200 seeds on, the bounds are 90% and 99%. Fewer seeds get the room that their error calls for.
  const [least, most] = seeds >= 200 ? [0.9, 0.99] : [0.95 - 3.3 * Math.sqrt(0.0475 / seeds), 1];
  for (const [name, truth] of Object.entries(truths)) {
    const covers = ({ estimates, logZ }) => {
      const [value, error] =
        name === "logZ" ? [logZ.value, logZ.error] : [estimates[name].mean, estimates[name].mcse];
      return Math.abs(value - truth) <= 2 * error;
    };
    const coverage = mixed.filter(covers).length / mixed.length;
    expect(coverage, name).toBeGreaterThanOrEqual(least);
    expect(coverage, name).toBeLessThanOrEqual(most);
  }
}
