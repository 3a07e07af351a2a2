import erfcinv from "@stdlib/math-base-special-erfcinv";

const SMOOTH_FROM = 1 << 15;
const NEIGHBOURS = 32;

/** Replaces sorted values by the normal quantiles of their ranks. Tied values share their mean rank. */
export class NormalScores {
  /** The sizes of the scores of untied ranks, counted from either end and filled as they are met. */
  private readonly known: Float64Array;

  constructor(private readonly sorted: Float64Array) {
    this.known = new Float64Array(Math.ceil(sorted.length / 2));
  }

  /** Writes each value's score to `scores` at its origin. */
  ofValues(origins: Uint32Array, scores: Float64Array): void {
    const { sorted } = this;
    for (let start = 0, end = 1; start < sorted.length; start = end++) {
      while (end < sorted.length && sorted[end] === sorted[start]) end++;
      const score = this.score(start, end - start);
      for (let tied = start; tied < end; tied++) scores[origins[tied]] = score;
    }
  }

  /** The scores of the distances from the median, in sorted order. Merging its two sides saves a second sort. */
  ofDistances(median: number, scores: Float64Array): void {
    const { sorted } = this;
    const { length } = sorted;
    let firstAbove = length >> 1;
    while (firstAbove < length && sorted[firstAbove] < median) firstAbove++;
    while (firstAbove > 0 && sorted[firstAbove - 1] > median) firstAbove--;

    for (let low = firstAbove, high = firstAbove; high - low < length; ) {
      const scoredLow = low;
      const scoredHigh = high;
      const downwards = low > 0 ? median - sorted[low - 1] : Infinity;
      const upwards = high < length ? sorted[high] - median : Infinity;
      if (downwards <= upwards) while (low > 0 && median - sorted[low - 1] === downwards) low--;
      if (upwards <= downwards) while (high < length && sorted[high] - median === upwards) high++;
      const before = scoredHigh - scoredLow;
      const score = this.score(before, high - low - before);
      for (let tied = low; tied < scoredLow; tied++) scores[tied] = score;
      for (let tied = scoredHigh; tied < high; tied++) scores[tied] = score;
    }
  }

  /** For `count` tied values that have `before` values below them. */
  private score(before: number, count: number): number {
    const after = this.sorted.length - before - count;
    const outside = Math.min(before, after);
    if (count === 1 && this.known[outside] === 0) this.learnFrom(outside);
    const size = count === 1 ? this.known[outside] : this.sizeAt(outside + (count + 1) / 2);
    return before < after ? -size : size;
  }

  /** Blom's score of a rank counted down from the top. */
  private sizeAt(rank: number): number {
    return Math.SQRT2 * erfcinv((2 * (rank - 3 / 8)) / (this.sorted.length + 1 / 4));
  }

  /** Away from the ends, scores lie so close that one quantile and Taylor's series give its neighbours to 1e-12. */
  private learnFrom(outside: number): void {
    const { known } = this;
    const size = this.sizeAt(outside + 1);
    known[outside] = size;
    if (outside < SMOOTH_FROM) return;
    const slope = (Math.sqrt(2 * Math.PI) * Math.exp((size * size) / 2)) / (this.sorted.length + 1 / 4);
    const end = Math.min(outside + NEIGHBOURS, known.length);
    for (let place = outside + 1; place < end; place++) {
      const step = (outside - place) * slope;
      known[place] = size + step * (1 + step * (size / 2 + (step * (1 + 2 * size * size)) / 6));
    }
  }
}
