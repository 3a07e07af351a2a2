import { type Moments, momentsOfSums } from "./moments.js";
import { NormalScores } from "./normal-scores.js";
import { jointRange, roomToSort, type Sorted, sortWithOrigins } from "./sort.js";
import { splitChains } from "./split-chains.js";

const TAILS = [0.05, 0.95] as const;
/** Set in an origin whose value equals the one before it. No origin is so large. */
const TIED = 2 ** 31;

/**
 * What the rank diagnostics read of each half chain, all from one sort.
 * The constructor takes what it needs from the sorted values. Their memory then holds each series that is asked
 * for, so a series is valid only until the next call.
 */
export class RankedDraws {
  readonly halfLength: number;
  private readonly scores: NormalScores;
  private readonly series: Float64Array[];
  private readonly folded: Moments[];
  private readonly tailLimits: number[];

  /** Undefined where there is nothing to rank: too few draws, a constant, or a value that is not finite. */
  static of(chains: Float64Array[], room?: Sorted): RankedDraws | undefined {
    const halves = splitChains(chains);
    const length = halves[0]?.length ?? 0;
    const [least, most] = jointRange(halves);
    if (!(length >= 2 && least < most && most - least < Infinity)) return undefined;
    const count = halves.length * length;
    const { values, origins } = room ?? roomToSort(count);
    const sorted = { values: values.subarray(0, count), origins: origins.subarray(0, count) };
    sortWithOrigins(halves, sorted);
    const middleDraws = chains[0].length % 2 === 1 ? chains.map((chain) => chain[length]) : [];
    return new RankedDraws(halves, middleDraws, sorted);
  }

  private constructor(
    private readonly halves: Float64Array[],
    private readonly middleDraws: number[],
    private readonly sorted: Sorted,
  ) {
    const { values } = sorted;
    this.halfLength = halves[0].length;
    this.scores = new NormalScores(values.length);
    this.series = halves.map(({ length }, index) => values.subarray(index * length, (index + 1) * length));
    this.folded = this.fold(this.quantile(0.5));
    this.tailLimits = TAILS.map((probability) => this.limitAt(probability));
    this.markTies();
  }

  /** The normal scores of the draws. */
  bulk(): Float64Array[] {
    const { values, origins } = this.sorted;
    for (let start = 0, end = 1; start < origins.length; start = end++) {
      while (end < origins.length && origins[end] & TIED) end++;
      const score = this.scores.score(start, end - start);
      for (let tied = start; tied < end; tied++) values[origins[tied] & ~TIED] = score;
    }
    return this.series;
  }

  /** Of the normal scores of their distances from the median. */
  foldedMoments(): Moments[] {
    return this.folded;
  }

  /** 1 for the draws up to a quantile, else 0. */
  below(probability: (typeof TAILS)[number]): Float64Array[] {
    const limit = this.tailLimits[TAILS.indexOf(probability)];
    this.halves.forEach((half, index) => {
      const indicator = this.series[index];
      for (let draw = 0; draw < half.length; draw++) indicator[draw] = Number(half[draw] <= limit);
    });
    return this.series;
  }

  private markTies(): void {
    const { values, origins } = this.sorted;
    for (let place = 1; place < values.length; place++) {
      if (values[place] === values[place - 1]) origins[place] |= TIED;
    }
  }

  /** Merging the two sides of the median saves a second sort. Moments need no order, which saves restoring it. */
  private fold(median: number): Moments[] {
    const { values, origins } = this.sorted;
    const { length } = values;
    const sums = new Float64Array(this.halves.length);
    const squares = new Float64Array(this.halves.length);
    const perDraw = 1 / this.halfLength;
    const add = (score: number, start: number, end: number): void => {
      for (let place = start; place < end; place++) {
        const half = ((origins[place] + 0.5) * perDraw) | 0;
        sums[half] += score;
        squares[half] += score * score;
      }
    };
    let firstAbove = length >> 1;
    while (firstAbove < length && values[firstAbove] < median) firstAbove++;
    while (firstAbove > 0 && values[firstAbove - 1] > median) firstAbove--;

    for (let low = firstAbove, high = firstAbove; high - low < length; ) {
      const scoredLow = low;
      const scoredHigh = high;
      const downwards = low > 0 ? median - values[low - 1] : Infinity;
      const upwards = high < length ? values[high] - median : Infinity;
      if (downwards <= upwards) while (low > 0 && median - values[low - 1] === downwards) low--;
      if (upwards <= downwards) while (high < length && values[high] - median === upwards) high++;
      const before = scoredHigh - scoredLow;
      const score = this.scores.score(before, high - low - before);
      add(score, low, scoredLow);
      add(score, scoredHigh, high);
    }
    return Array.from(sums, (sum, half) => momentsOfSums(sum, squares[half], this.halfLength));
  }

  /** A quantile. If no draw would be above it, the largest value is left out. */
  private limitAt(probability: number): number {
    const cut = this.quantile(probability);
    const { values } = this.sorted;
    const largest = values[values.length - 1];
    return cut < largest ? cut : (values.findLast((value) => value < largest) as number);
  }

  /** Of all the draws: those that splitting left out are merged in around the place sought. */
  private quantile(probability: number): number {
    const { values } = this.sorted;
    const position = probability * (values.length + this.middleDraws.length - 1);
    const lower = Math.floor(position);
    const start = Math.max(lower - this.middleDraws.length, 0);
    const nearby = Float64Array.from([...values.subarray(start, lower + 2), ...this.middleDraws]).sort();
    const [under, over] = nearby.subarray(lower - start);
    const share = position - lower;
    return under === over ? under : (1 - share) * under + share * over;
  }
}
