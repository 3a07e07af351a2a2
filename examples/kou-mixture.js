// The twenty-component mixture of Liang and Wong, on which Kou, Zhou and Wong introduced the equi-energy sampler.
// Run it with: equienergy sample examples/kou-mixture.js

const FIRST = [
  2.18, 8.67, 4.24, 8.41, 3.93, 3.25, 1.7, 4.59, 6.91, 6.87, 5.41, 2.7, 4.98, 1.14, 8.33, 4.93, 1.83, 2.26,
  5.54, 1.69,
];
const SECOND = [
  5.76, 9.59, 8.48, 1.68, 8.82, 3.47, 0.5, 5.6, 5.81, 5.4, 2.65, 7.88, 3.7, 2.39, 9.5, 1.5, 0.09, 0.31, 6.86,
  8.11,
];
const LOST_IN_ROUNDING = 37;

/** `shapeAt` gives a component's weight and standard deviation from its distance to (5, 5). */
export function mixture(shapeAt) {
  const shapes = FIRST.map((first, index) => shapeAt(Math.hypot(first - 5, SECOND[index] - 5)));
  const total = shapes.reduce((sum, { weight }) => sum + weight, 0);
  const logHeights = shapes.map(({ weight, deviation }) =>
    Math.log(weight / total / (2 * Math.PI * deviation ** 2)),
  );
  const steepness = shapes.map(({ deviation }) => 0.5 / deviation ** 2);
  const logTerms = new Float64Array(FIRST.length);
  return {
    dimension: 2,
    initial: [0.5, 0.5],
    logDensity(x) {
      let largest = -Infinity;
      for (let index = 0; index < logTerms.length; index++) {
        logTerms[index] =
          logHeights[index] - steepness[index] * ((x[0] - FIRST[index]) ** 2 + (x[1] - SECOND[index]) ** 2);
        if (logTerms[index] > largest) largest = logTerms[index];
      }
      let sum = 0;
      for (let index = 0; index < logTerms.length; index++) {
        if (logTerms[index] > largest - LOST_IN_ROUNDING) sum += Math.exp(logTerms[index] - largest);
      }
      return largest + Math.log(sum);
    },
  };
}

export const unequal = mixture((distance) => ({ weight: 1 / distance, deviation: distance / 20 }));

export default mixture(() => ({ weight: 1, deviation: 0.1 }));
