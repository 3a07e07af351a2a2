// Counts the verdicts of fitted-mixture on random mixtures of normals, whose modes and evidence are known.
// Usage: node scripts/mode-search-study.js [targets of each kind] [first seed] [sweeps] [dimensions]
import { sample, target } from "equienergy";
import { logAddExp } from "../dist/core/log-space.js";
import { box, randomParts } from "../test/support/targets.js";

const [count = 6, firstSeed = 1, sweeps = 16_384] = process.argv.slice(2, 5).map(Number);
const DIMENSIONS = (process.argv[5] ?? "2,5,10,20").split(",").map(Number);
const FAMILIES = {
  "equal widths": (dimension, seed) => randomParts(dimension, 4, seed, [0.4, 0.4]),
  "widths within 1.5": (dimension, seed) => randomParts(dimension, 4, seed, [0.4, 0.6]),
  "widths within 3": (dimension, seed) => randomParts(dimension, 4, seed, [0.2, 0.6]),
  "one 6 times narrower": (dimension, seed) =>
    randomParts(dimension, 4, seed, [0.4, 0.6]).map((part, index) =>
      index === 0 ? { ...part, deviation: 0.5 / 6 } : part,
    ),
};

function targetOf(parts) {
  const dimension = parts[0].mean.length;
  const logHeights = parts.map(
    ({ weight, deviation }) => Math.log(weight) - dimension * Math.log(deviation * Math.sqrt(2 * Math.PI)),
  );
  const logLikelihood = (x) => {
    let total = -Infinity;
    for (let part = 0; part < parts.length; part++) {
      const { mean, deviation } = parts[part];
      let squares = 0;
      for (let axis = 0; axis < dimension; axis++) squares += (x[axis] - mean[axis]) ** 2;
      total = logAddExp(total, logHeights[part] - squares / (2 * deviation ** 2));
    }
    return total;
  };
  return target({ dimension, logLikelihood, prior: box(dimension) });
}

for (const dimension of DIMENSIONS) {
  for (const [family, partsOf] of Object.entries(FAMILIES)) {
    const tally = { "right, mixed": 0, "right, not mixed": 0, "wrong, not mixed": 0, "wrong, mixed": 0 };
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      const { verdict, logZ } = await sample(targetOf(partsOf(dimension, seed)), {
        sweeps,
        seed,
        threads: 1,
      });
      const isRight = Math.abs(logZ.value + dimension * Math.log(20)) < 4 * logZ.error;
      tally[`${isRight ? "right" : "wrong"}, ${verdict.status === "mixed" ? "mixed" : "not mixed"}`]++;
    }
    console.log(`${dimension} dimensions, ${family}:`, JSON.stringify(tally));
  }
}
