import erfcinv from "@stdlib/math-base-special-erfcinv";
import { rangeOf, type Sorted, sortWithOrigins } from "./sort.js";
import { halvesOf, type SplitChains, splitChains } from "./split-chains.js";

/** The transformed series that the rank diagnostics read, all from one sort. Each is a list of half chains. */
export class RankedDraws {
  private readonly sorted: Sorted;

  /** Undefined where there is nothing to rank: too few draws, a constant, or a value that is not finite. */
  static of(chains: Float64Array[]): RankedDraws | undefined {
    const split = splitChains(chains);
    const [least, most] = rangeOf(split.values);
    return split.halfLength >= 2 && least < most && most - least < Infinity
      ? new RankedDraws(split)
      : undefined;
  }

  private constructor(private readonly split: SplitChains) {
    this.sorted = sortWithOrigins(split.values);
  }

  /** The normal scores of the draws. */
  bulk(): Float64Array[] {
    return this.normalScores(this.sorted);
  }

  /** The normal scores of their distances from the median. */
  folded(): Float64Array[] {
    const median = this.quantile(0.5);
    return this.normalScores(sortWithOrigins(this.split.values.map((value) => Math.abs(value - median))));
  }

  /** 1 for the draws up to a quantile, else 0. If that would be every draw, the largest value is left out. */
  below(probability: number): Float64Array[] {
    const cut = this.quantile(probability);
    const largest = this.sorted.values.at(-1) as number;
    const values = this.split.values.map((value) => (value <= cut && value < largest ? 1 : 0));
    return halvesOf({ ...this.split, values });
  }

  private quantile(probability: number): number {
    const { values } = this.sorted;
    const position = probability * (values.length - 1);
    const lower = Math.floor(position);
    return values[lower] + (position - lower) * (values[lower + 1] - values[lower]);
  }

  private normalScores({ values, origins }: Sorted): Float64Array[] {
    const scores = new Float64Array(values.length);
    for (let start = 0, end = 1; start < values.length; start = end++) {
      while (end < values.length && values[end] === values[start]) end++;
      const meanRank = (start + 1 + end) / 2;
      const score = -Math.SQRT2 * erfcinv((2 * (meanRank - 3 / 8)) / (values.length + 1 / 4));
      for (let tied = start; tied < end; tied++) scores[origins[tied]] = score;
    }
    return halvesOf({ ...this.split, values: scores });
  }
}
