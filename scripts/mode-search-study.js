// Counts the verdicts of fitted-mixture on random mixtures, whose modes and evidence are known.
// Usage: node scripts/mode-search-study.js [targets of each kind] [first seed] [sweeps] [dimensions]
import { sample, target } from "equienergy";
import { logGamma } from "../dist/core/gamma.js";
import { logAddExp } from "../dist/core/log-space.js";
import { box, randomParts } from "../test/support/targets.js";

const [count = 4, firstSeed = 101, sweeps = 8192] = process.argv.slice(2, 5).map(Number);
const DIMENSIONS = (process.argv[5] ?? "2,5,10,20").split(",").map(Number);
const FREEDOM = 10;
/** Four modes: the range of their widths, any common weight, the width of the first if it is set apart, and their tails. */
const FAMILIES = {
  twins: { widths: [0.4, 0.4], weight: 0.25 },
  "equal widths": { widths: [0.4, 0.4] },
  "widths within 1.5": { widths: [0.4, 0.6] },
  "widths within 3": { widths: [0.2, 0.6] },
  "one 6 times narrower": { widths: [0.4, 0.6], first: 0.5 / 6 },
  "one 6 times narrower than equal ones": { widths: [0.5, 0.5], first: 0.5 / 6 },
  "Student, widths within 3": { widths: [0.2, 0.6], isStudent: true },
  "Student, one 6 times narrower": { widths: [0.4, 0.6], first: 0.5 / 6, isStudent: true },
};

function targetOf({ widths, weight, first, isStudent }, dimension, seed) {
  const parts = randomParts(dimension, 4, seed, widths);
  parts[0].deviation = first ?? parts[0].deviation;
  for (const part of parts) part.weight = weight ?? part.weight;
  const power = (FREEDOM + dimension) / 2;
  const logPeak = isStudent
    ? logGamma(power) - logGamma(FREEDOM / 2) - (dimension / 2) * Math.log(FREEDOM / 2)
    : 0;
  const fall = (distance) => (isStudent ? power * Math.log1p(distance / FREEDOM) : distance / 2);
  const logHeights = parts.map(
    ({ weight, deviation }) =>
      logPeak + Math.log(weight) - dimension * Math.log(deviation * Math.sqrt(2 * Math.PI)),
  );
  const logLikelihood = (x) => {
    let total = -Infinity;
    for (let part = 0; part < parts.length; part++) {
      const { mean, deviation } = parts[part];
      let squares = 0;
      for (let axis = 0; axis < dimension; axis++) squares += (x[axis] - mean[axis]) ** 2;
      total = logAddExp(total, logHeights[part] - fall(squares / deviation ** 2));
    }
    return total;
  };
  return target({ dimension, logLikelihood, prior: box(dimension) });
}

for (const dimension of DIMENSIONS) {
  for (const [name, family] of Object.entries(FAMILIES)) {
    const tally = { "right, mixed": 0, "right, not mixed": 0, "wrong, not mixed": 0, "wrong, mixed": 0 };
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      const { verdict, logZ } = await sample(targetOf(family, dimension, seed), {
        sweeps,
        seed,
        threads: 1,
      });
      const isRight = Math.abs(logZ.value + dimension * Math.log(20)) < 4 * logZ.error;
      tally[`${isRight ? "right" : "wrong"}, ${verdict.status === "mixed" ? "mixed" : "not mixed"}`]++;
    }
    console.log(`${dimension} dimensions, ${name}:`, JSON.stringify(tally));
  }
}
