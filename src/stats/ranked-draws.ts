import { type Moments, momentsOfSums } from "./moments.js";
import { NormalScores } from "./normal-scores.js";
import { rangeOf, type Sorted, sortWithOrigins } from "./sort.js";
import { splitChains } from "./split-chains.js";

/**
 * What the rank diagnostics read of each half chain, all from one sort.
 * The methods share a buffer, so a series is valid only until the next call.
 */
export class RankedDraws {
  readonly halfLength: number;
  private readonly sorted: Sorted;
  private readonly scores: NormalScores;
  private readonly series: Float64Array[];

  /** Undefined where there is nothing to rank: too few draws, a constant, or a value that is not finite. */
  static of(chains: Float64Array[]): RankedDraws | undefined {
    const halves = splitChains(chains);
    const length = halves[0]?.length ?? 0;
    const joined = new Float64Array(halves.length * length);
    for (const [index, half] of halves.entries()) joined.set(half, index * length);
    const [least, most] = rangeOf(joined);
    if (!(length >= 2 && least < most && most - least < Infinity)) return undefined;
    const middleDraws = chains[0].length % 2 === 1 ? chains.map((chain) => chain[length]) : [];
    return new RankedDraws(halves, middleDraws, joined);
  }

  private constructor(
    private readonly halves: Float64Array[],
    private readonly middleDraws: number[],
    private readonly buffer: Float64Array,
  ) {
    this.sorted = sortWithOrigins(buffer);
    this.series = halves.map(({ length }, index) => buffer.subarray(index * length, (index + 1) * length));
    this.scores = new NormalScores(this.sorted.values);
    this.halfLength = halves[0].length;
  }

  /** The normal scores of the draws. */
  bulk(): Float64Array[] {
    this.scores.ofValues(this.sorted.origins, this.buffer);
    return this.series;
  }

  /** Of the normal scores of their distances from the median. Moments need no order, which saves restoring it. */
  foldedMoments(): Moments[] {
    const { halfLength, buffer: scores } = this;
    const { origins } = this.sorted;
    this.scores.ofDistances(this.quantile(0.5), scores);
    const sums = new Float64Array(this.halves.length);
    const squares = new Float64Array(this.halves.length);
    const perDraw = 1 / halfLength;
    for (let place = 0; place < scores.length; place++) {
      const half = ((origins[place] + 0.5) * perDraw) | 0;
      sums[half] += scores[place];
      squares[half] += scores[place] * scores[place];
    }
    return Array.from(sums, (sum, half) => momentsOfSums(sum, squares[half], halfLength));
  }

  /** 1 for the draws up to a quantile, else 0. If that would be every draw, the largest value is left out. */
  below(probability: number): Float64Array[] {
    const cut = this.quantile(probability);
    const { values } = this.sorted;
    const largest = values[values.length - 1];
    const limit = cut < largest ? cut : (values.findLast((value) => value < largest) as number);
    this.halves.forEach((half, index) => {
      const indicator = this.series[index];
      for (let draw = 0; draw < half.length; draw++) indicator[draw] = Number(half[draw] <= limit);
    });
    return this.series;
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
