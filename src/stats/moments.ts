export interface Moments {
  mean: number;
  /** With divisor n − 1. */
  variance: number;
}

/** Sums offsets from the first value, so that a large shift costs no digits and a constant comes back exactly. */
export function meanOf(values: Float64Array, start = 0, end = values.length): number {
  const origin = values[start];
  let sum = 0;
  for (let index = start; index < end; index++) sum += values[index] - origin;
  return origin + sum / (end - start);
}

/** From the sums of `count` offsets from `origin`, and of their squares. */
export function momentsOfSums(sum: number, squares: number, count: number, origin = 0): Moments {
  return { mean: origin + sum / count, variance: Math.max(squares - (sum * sum) / count, 0) / (count - 1) };
}

export function momentsOf(values: Float64Array): Moments {
  const { length } = values;
  const origin = values[length >> 1];
  let sum = 0;
  let squares = 0;
  for (let index = 0; index < length; index++) {
    const offset = values[index] - origin;
    sum += offset;
    squares += offset * offset;
  }
  return momentsOfSums(sum, squares, length, origin);
}

export interface VarianceParts {
  means: Float64Array;
  /** The mean of the chains' variances. */
  within: number;
  /** The variance of the chains' means. */
  between: number;
  /** The target's variance, overestimated for as long as the chains disagree. */
  total: number;
}

/** From the moments of chains that each hold `length` draws. */
export function varianceParts(moments: Moments[], length: number): VarianceParts {
  const means = Float64Array.from(moments, ({ mean }) => mean);
  const within = meanOf(Float64Array.from(moments, ({ variance }) => variance));
  const between = moments.length > 1 ? momentsOf(means).variance : 0;
  return { means, within, between, total: within * (1 - 1 / length) + between };
}

/** The mean and variance of the draws of equally long chains, taken together. */
export function pooledMoments(chains: Float64Array[]): Moments {
  const { length } = chains[0];
  const { means, within, between } = varianceParts(chains.map(momentsOf), length);
  const squares = within * (length - 1) * chains.length + between * (chains.length - 1) * length;
  return { mean: meanOf(means), variance: squares / (length * chains.length - 1) };
}

export function sumOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum;
}
