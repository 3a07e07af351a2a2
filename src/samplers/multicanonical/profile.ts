/** A stretch of bands, with both ends included. */
export type Range = [first: number, last: number];

/** Peaks within this of the highest are visited as often as it is. It also absorbs the fit's error. */
const FLAT_DEPTH = 3;
/** Tuning checks the estimate down to this depth, if the model has slow modes. Below, it may be far out. */
export const TRUSTED_DEPTH = 10;
/** Two rounds agree on a place if its log mass moved by less than this, plus a share of its depth. */
const TOLERANCE = 0.5;
const TOLERANCE_PER_DEPTH = 0.25;

export function isInDoubt(change: number, depth: number): boolean {
  return Math.abs(change) > TOLERANCE + TOLERANCE_PER_DEPTH * depth;
}

/** A fit says nothing of the bands that no chain has been in. */
export function whereVisited(logMass: Float64Array, visits: Float64Array): Float64Array {
  return logMass.map((value, band) => (visits[band] > 0 ? value : -Infinity));
}

/** The estimated law of the band under the target, and the weights that follow from it. */
export class Profile {
  /** For each band, how far below the top it lies once every valley is filled to its lower rim. */
  readonly depth: Float64Array;
  readonly heaviest: number;

  /** Bands in the `wanted` range count as peaks of the full height. */
  constructor(
    readonly logMass: Float64Array,
    readonly visits: Float64Array,
    wanted: Range = [0, -1],
  ) {
    const known = whereVisited(logMass, visits);
    const top = known.reduce((most, value) => Math.max(most, value));
    this.heaviest = known.indexOf(top);
    const filled = known.map((value, band) =>
      visits[band] > 0 && band >= wanted[0] && band <= wanted[1] ? top : value,
    );
    for (let band = 1; band < this.heaviest; band++) filled[band] = Math.max(filled[band], filled[band - 1]);
    for (let band = filled.length - 2; band > this.heaviest; band--) {
      filled[band] = Math.max(filled[band], filled[band + 1]);
    }
    this.depth = filled.map((value) => top - value);
  }

  /** The log mass of a band, less that of the heaviest. */
  height(band: number): number {
    return this.logMass[band] - this.logMass[this.heaviest];
  }

  /** The smallest range that holds the peaks that matter, and any other visited band that passes the test. */
  core(alsoHolds: (band: number) => boolean = () => false): Range {
    const holds = (visits: number, band: number): boolean =>
      visits > 0 && (this.depth[band] <= FLAT_DEPTH || alsoHolds(band));
    return [this.visits.findIndex(holds), this.visits.findLastIndex(holds)];
  }

  /**
   * What to add to each band's Boltzmann log weight. The sampled law becomes flat across the core. Outside, it
   * falls half as fast as the target and never rises, so no minor peak can hold a chain. A boost stops growing
   * where the estimate is not to be trusted, lest it dig a pit.
   */
  boosts(): Float64Array {
    const boosts = this.depth.map((depth, band) => -Math.max(depth - FLAT_DEPTH, 0) / 2 - this.height(band));
    const follow = (band: number, inner: number): void => {
      const isUntrusted = this.depth[band] > TRUSTED_DEPTH && boosts[band] > boosts[inner];
      if (this.visits[band] === 0 || isUntrusted) boosts[band] = boosts[inner];
    };
    for (let band = this.heaviest + 1; band < boosts.length; band++) {
      follow(band, band - 1);
    }
    for (let band = this.heaviest - 1; band >= 0; band--) {
      follow(band, band + 1);
    }
    return boosts;
  }
}
