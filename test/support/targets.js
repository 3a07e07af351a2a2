import { normal } from "../../dist/core/normal.js";
import { Random, seededWords } from "../../dist/core/random.js";

const LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;

export function logNormal(value, mean, deviation) {
  return -0.5 * ((value - mean) / deviation) ** 2 - Math.log(deviation) - LOG_ROOT_TWO_PI;
}

export function box(dimension, half = 10) {
  return { uniform: Array(dimension).fill([-half, half]) };
}

/** A normalised mixture of round normals, with an observable `mode0`, `mode1`, … for each one's share. */
export function normalMixture(parts) {
  const logTerms = (x) =>
    parts.map(({ weight, mean, deviation }) => {
      let squares = 0;
      for (let axis = 0; axis < mean.length; axis++) squares += (x[axis] - mean[axis]) ** 2;
      return Math.log(weight) + mean.length * logNormal(0, 0, deviation) - squares / (2 * deviation ** 2);
    });
  const logDensity = (x) => {
    const terms = logTerms(x);
    const largest = Math.max(...terms);
    return largest + Math.log(terms.reduce((sum, term) => sum + Math.exp(term - largest), 0));
  };
  const shares = parts.map((_, index) => [
    `mode${index}`,
    (x) => Math.exp(logTerms(x)[index] - logDensity(x)),
  ]);
  return { dimension: parts[0].mean.length, logDensity, observables: Object.fromEntries(shares) };
}

/** Unequal weights and widths, well inside the box of half-width 10. */
export function randomParts(dimension, count, seed, [narrowest, widest] = [0.2, 0.6]) {
  const random = new Random(seededWords(seed));
  const weights = Array.from({ length: count }, () => Math.exp(0.8 * normal(random)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => ({
    weight: weight / total,
    mean: Array.from({ length: dimension }, () => 12 * random.uniform() - 6),
    deviation: narrowest * (widest / narrowest) ** random.uniform(),
  }));
}

export function banana(x) {
  return logNormal(x[0], 0, 2) + logNormal(x[1], 0.5 * x[0] ** 2 - 2, 0.5);
}

/** Neal's funnel: the first coordinate is the log variance of the others. */
export function funnel(x, spread = 3) {
  let sum = logNormal(x[0], 0, spread);
  for (let axis = 1; axis < x.length; axis++) sum += logNormal(x[axis], 0, Math.exp(x[0] / 2));
  return sum;
}

/** Independent Student's t with five degrees of freedom. */
export function heavyTails(x) {
  return x.reduce(
    (sum, value) => sum + Math.log(8 / (3 * Math.PI * Math.sqrt(5))) - 3 * Math.log1p(value ** 2 / 5),
    0,
  );
}
