/** A stretch of bands, with both ends included. */
export type Range = [first: number, last: number];

/** Peaks within this of the highest are visited as often as it is. It also absorbs the fit's error. */
const FLAT_DEPTH = 3;

/** The estimated law of the band under the target, and the weights that follow from it. */
export class Profile {
  /** For each band, how far below the top it lies once every valley is filled to its lower rim. */
  readonly depth: Float64Array;
  readonly heaviest: number;

  constructor(
    readonly logMass: Float64Array,
    readonly visits: Float64Array,
  ) {
    const known = logMass.map((value, band) => (visits[band] > 0 ? value : -Infinity));
    const top = known.reduce((most, value) => Math.max(most, value));
    this.heaviest = known.indexOf(top);
    const filled = known.slice();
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
   * falls half as fast as the target and never rises, so no minor peak can hold a chain.
   */
  boosts(): Float64Array {
    const boosts = this.depth.map((depth, band) => -Math.max(depth - FLAT_DEPTH, 0) / 2 - this.height(band));
    for (let band = this.heaviest + 1; band < boosts.length; band++) {
      if (this.visits[band] === 0) boosts[band] = boosts[band - 1];
    }
    for (let band = this.heaviest - 1; band >= 0; band--) {
      if (this.visits[band] === 0) boosts[band] = boosts[band + 1];
    }
    return boosts;
  }
}
