import { logGamma } from "../../dist/core/gamma.js";
import { logSumExp } from "../../dist/core/log-space.js";

const MEAN_DEVIATION = 4;
const [SHAPE, RATE] = [3, 1.5];

/** A mixture fitted to values: the coordinates are the means, the precisions, and all shares but the last. */
export function mixtureModel(count, values) {
  const each = (law) => Array(count).fill(law);
  const heights = each(0.5);
  return {
    dimension: 3 * count - 1,
    prior: [
      ...each({ normal: [0, MEAN_DEVIATION] }),
      ...each({ gamma: [SHAPE, RATE] }),
      { dirichlet: each(1) },
    ],
    logLikelihood(x) {
      let rest = 1;
      for (let part = 0; part < count; part++) {
        const share = part < count - 1 ? x[2 * count + part] : rest;
        heights[part] = share * Math.sqrt(x[count + part] / (2 * Math.PI));
        rest -= share;
      }
      let sum = 0;
      for (const value of values) {
        let density = 0;
        for (let part = 0; part < count; part++)
          density += heights[part] * Math.exp(-0.5 * x[count + part] * (value - x[part]) ** 2);
        sum += Math.log(density);
      }
      return sum;
    },
  };
}

/** The evidence of one cluster: its mean is integrated in closed form, and its log precision on a grid. */
function logClusterEvidence(values) {
  const size = values.length;
  const sum = values.reduce((total, value) => total + value, 0);
  const squares = values.reduce((total, value) => total + value * value, 0);
  const step = 0.1;
  const terms = Array.from({ length: 150 }, (_, index) => {
    const logPrecision = -10 + step * index;
    const precision = Math.exp(logPrecision);
    const gain = 1 + size * precision * MEAN_DEVIATION ** 2;
    const misfit = precision * (squares - (precision * (MEAN_DEVIATION * sum) ** 2) / gain);
    const logPrior = SHAPE * Math.log(RATE * precision) - RATE * precision - logGamma(SHAPE);
    return logPrior + (size * (logPrecision - Math.log(2 * Math.PI)) - Math.log(gain) - misfit) / 2;
  });
  return logSumExp(terms) + Math.log(step);
}

/** The evidence of that model, summed over every allocation of the values to components. */
export function logEvidence(count, values) {
  const all = 2 ** values.length - 1;
  const clusters = Array.from({ length: all + 1 }, (_, subset) => {
    const members = values.filter((_, index) => (subset >> index) & 1);
    return logClusterEvidence(members) + logGamma(members.length + 1);
  });
  const sharedOut = (set, parts) => {
    if (parts === 1) return clusters[set];
    const terms = [clusters[0] + sharedOut(set, parts - 1)];
    for (let subset = set; subset > 0; subset = (subset - 1) & set)
      terms.push(clusters[subset] + sharedOut(set ^ subset, parts - 1));
    return logSumExp(terms);
  };
  return sharedOut(all, count) + logGamma(count) - logGamma(count + values.length);
}
