import type { Bands } from "../../core/weight.js";
import type { SpinSystem } from "./spins.js";

/** A lattice keeps a band for each energy at any size: its moves cross no more than this. */
const SHORT_REACH = 6;
const LONGEST_REACH = 64;
const MOST_TALLY_ENTRIES = 2e6;

/** Exact, since the strengths lie on a grid. */
function commonDivisor(first: number, second: number): number {
  return second === 0 ? first : commonDivisor(second, first % second);
}

/** Bounds on the energy, and the spacing of the levels between them. */
export class Spectrum {
  readonly highest: number;
  readonly lowest: number;
  readonly spacing: number;
  readonly largestChange: number;

  constructor({ bonds, colours }: SpinSystem) {
    let attraction = 0;
    let repulsion = 0;
    let unit = 0;
    bonds.forEach((_first, _second, strength) => {
      attraction += Math.max(strength, 0);
      repulsion += Math.max(-strength, 0);
      if (Math.abs(strength) !== unit) unit = commonDivisor(Math.abs(strength), unit);
    });
    const magnitudes = bonds.rowMagnitudes();
    // With two colours a move changes every bond of its site, so an even number of units stays even.
    const skipsLevels = colours === 2 && magnitudes.every((magnitude) => magnitude % (2 * unit) === 0);
    this.spacing = (skipsLevels ? 2 * unit : unit) || 1;
    this.highest = bonds.constant + repulsion - (attraction % this.spacing);
    this.lowest = bonds.constant - attraction + (repulsion % this.spacing);
    this.largestChange = magnitudes.reduce((largest, magnitude) => Math.max(largest, magnitude));
  }
}

/** Equal bands whose outer edges lie half a level beyond the bounds of the energy. */
export class SpinBands implements Bands {
  readonly reach: number;
  readonly top: number;
  readonly perWidth: number;

  private constructor(
    { highest, spacing, largestChange }: Spectrum,
    private readonly width: number,
    readonly count: number,
  ) {
    this.top = highest + spacing / 2;
    this.perWidth = 1 / width;
    this.reach = Math.max(Math.floor(largestChange / width) + +(width !== spacing), 1);
  }

  static numbering(spectrum: Spectrum, count: number): SpinBands {
    return new SpinBands(spectrum, (spectrum.highest - spectrum.lowest + spectrum.spacing) / count, count);
  }

  /** One level to a band if the tally of moves between bands stays small; else 2, 4, 8 or more. */
  static finest(spectrum: Spectrum): SpinBands {
    for (let width = spectrum.spacing; ; width *= 2) {
      const bands = new SpinBands(
        spectrum,
        width,
        Math.floor((spectrum.highest - spectrum.lowest) / width) + 1,
      );
      const { count, reach } = bands;
      if (reach <= SHORT_REACH) return bands;
      if (reach <= LONGEST_REACH && count * (2 * reach + 1) <= MOST_TALLY_ENTRIES) return bands;
    }
  }

  of(energy: number): number {
    return Math.max(Math.min(Math.floor((this.top - energy) * this.perWidth), this.count - 1), 0);
  }

  energyAt(position: number): number {
    return this.top - position * this.width;
  }
}
