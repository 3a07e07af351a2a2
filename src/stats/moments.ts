export interface Moments {
  mean: number;
  /** With divisor n − 1. */
  variance: number;
}

/** Sums offsets from the first value, so that a large shift costs no digits and a constant comes back exactly. */
export function meanOf(values: ArrayLike<number>): number {
  const origin = values[0];
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index] - origin;
  return origin + sum / values.length;
}

export function momentsOf(values: ArrayLike<number>): Moments {
  const mean = meanOf(values);
  let squares = 0;
  for (let index = 0; index < values.length; index++) {
    const deviation = values[index] - mean;
    squares += deviation * deviation;
  }
  return { mean, variance: squares / (values.length - 1) };
}

export interface VarianceParts {
  means: number[];
  /** The mean of the chains' variances. */
  within: number;
  /** The variance of the chains' means. */
  between: number;
  /** The target's variance, overestimated for as long as the chains disagree. */
  total: number;
}

export function varianceParts(chains: Float64Array[]): VarianceParts {
  const moments = chains.map(momentsOf);
  const means = moments.map(({ mean }) => mean);
  const within = meanOf(moments.map(({ variance }) => variance));
  const between = chains.length > 1 ? momentsOf(means).variance : 0;
  return { means, within, between, total: within * (1 - 1 / chains[0].length) + between };
}

/** The mean and variance of the draws of equally long chains, taken together. */
export function pooledMoments(chains: Float64Array[]): Moments {
  const { means, within, between } = varianceParts(chains);
  const { length } = chains[0];
  const squares = within * (length - 1) * chains.length + between * (chains.length - 1) * length;
  return { mean: meanOf(means), variance: squares / (length * chains.length - 1) };
}
