import { upperQuantile } from "./normal-quantile.js";

const SMOOTH_FROM = 1 << 15;
const NEIGHBOURS = 32;

/** The normal quantiles of the ranks of so many values. Tied values share their mean rank. */
export class NormalScores {
  /** The sizes of the scores of untied ranks, counted from either end and filled as they are met. */
  private readonly known: Float64Array;

  constructor(private readonly length: number) {
    this.known = new Float64Array(Math.ceil(length / 2));
  }

  /** For `count` tied values that have `before` values below them. */
  score(before: number, count: number): number {
    const after = this.length - before - count;
    const outside = Math.min(before, after);
    if (count === 1 && this.known[outside] === 0) this.learnFrom(outside);
    const size = count === 1 ? this.known[outside] : this.sizeAt(outside + (count + 1) / 2);
    return before < after ? -size : size;
  }

  /** Blom's score of a rank counted down from the top. */
  private sizeAt(rank: number): number {
    return upperQuantile((rank - 3 / 8) / (this.length + 1 / 4));
  }

  /** Away from the ends, scores lie so close that one quantile and Taylor's series give its neighbours to 1e-12. */
  private learnFrom(outside: number): void {
    const { known } = this;
    const size = this.sizeAt(outside + 1);
    known[outside] = size;
    if (outside < SMOOTH_FROM) return;
    const slope = (Math.sqrt(2 * Math.PI) * Math.exp((size * size) / 2)) / (this.length + 1 / 4);
    const end = Math.min(outside + NEIGHBOURS, known.length);
    for (let place = outside + 1; place < end; place++) {
      const step = (outside - place) * slope;
      known[place] = size + step * (1 + step * (size / 2 + (step * (1 + 2 * size * size)) / 6));
    }
  }
}
