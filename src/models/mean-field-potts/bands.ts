import type { Bands } from "../../core/weight.js";
import type { PottsSize } from "./counts.js";

/**
 * The paper's bands: equal parts of the range of −E, each closed at its upper end and the first at both.
 * A state on an edge is common, so the band is decided in integers.
 */
export class PottsBands implements Bands {
  readonly reach: number;
  /** The range of `excess`, from balanced colours to one colour. */
  private readonly span: number;
  private readonly fitsInDouble: boolean;

  constructor(
    private readonly size: PottsSize,
    readonly count: number,
  ) {
    const { colours, sites } = size;
    this.span = (colours - 1) * sites ** 2;
    this.reach = Math.ceil((2 * colours * count) / ((colours - 1) * sites));
    this.fitsInDouble = this.span * count <= Number.MAX_SAFE_INTEGER;
  }

  /** q Σn² − N²: a whole number that is 0 where the colours balance. */
  excess(squares: number): number {
    return this.size.colours * squares - this.size.sites * this.size.sites;
  }

  of(energy: number): number {
    const excess = this.excess(Math.floor(0.5 - 2 * this.size.sites * energy));
    const position = (excess * this.count) / this.span;
    if (this.fitsInDouble || Math.abs(position - Math.round(position)) > 1e-6) {
      return Math.max(Math.ceil(position) - 1, 0) | 0;
    }
    return Number((BigInt(excess) * BigInt(this.count) - 1n) / BigInt(this.span));
  }

  energyAt(position: number): number {
    const { colours, sites } = this.size;
    return (-sites / (2 * colours)) * (1 + ((colours - 1) * position) / this.count);
  }
}
