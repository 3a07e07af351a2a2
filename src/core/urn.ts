const CACHE_ENTRIES = 4e6;

/** A discrete law that is ready to draw from. */
export class Urn {
  /** Relative to the heaviest, and kept beside their sums so that tiny ones stay exact. */
  readonly weights: Float64Array;
  readonly cumulative: Float64Array;

  constructor(logWeights: ArrayLike<number>) {
    this.weights = new Float64Array(logWeights.length);
    this.cumulative = new Float64Array(logWeights.length);
    this.refill(logWeights);
  }

  refill(logWeights: ArrayLike<number>): void {
    let heaviest = -Infinity;
    for (let index = 0; index < logWeights.length; index++) heaviest = Math.max(heaviest, logWeights[index]);
    let sum = 0;
    for (let index = 0; index < logWeights.length; index++) {
      this.weights[index] = Math.exp(logWeights[index] - heaviest);
      sum += this.weights[index];
      this.cumulative[index] = sum;
    }
  }

  get total(): number {
    return this.cumulative[this.cumulative.length - 1];
  }

  /** The index at which the cumulative probability first exceeds `fraction`. */
  quantile(fraction: number): number {
    const { cumulative } = this;
    const target = fraction * this.total;
    let low = 0;
    let high = cumulative.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (cumulative[middle] > target) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

/** Builds each urn when it is first needed, and starts afresh when together they grow too large. */
export function cachedUrns<Entry extends { urn: Urn }>(
  build: (key: number) => Entry,
  numbersPerOutcome = 1,
): (key: number) => Entry {
  const cache = new Map<number, Entry>();
  let size = 0;
  return (key) => {
    let entry = cache.get(key);
    if (entry) return entry;
    if (size > CACHE_ENTRIES) {
      cache.clear();
      size = 0;
    }
    entry = build(key);
    size += entry.urn.weights.length * numbersPerOutcome;
    cache.set(key, entry);
    return entry;
  };
}
