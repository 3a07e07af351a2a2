import type { Bands } from "../core/weight.js";

export interface EnergyRange {
  lowest: number;
  highest: number;
  /** The most that one local move can change the energy. */
  largestChange: number;
}

/** Equal bands over a range of energies. The two at the ends also take whatever lies beyond. */
export class EqualBands implements Bands {
  /** Shifts the edges off round numbers, where rounding could put one energy in two bands. */
  static padded({ lowest, highest, largestChange }: EnergyRange, count: number): EqualBands {
    const margin = 1e-10 * (highest - lowest);
    return new EqualBands(
      { lowest: lowest - margin, highest: highest + Math.PI * margin, largestChange },
      count,
    );
  }

  readonly reach: number;
  private readonly highest: number;
  private readonly width: number;

  constructor(
    { lowest, highest, largestChange }: EnergyRange,
    readonly count: number,
  ) {
    this.highest = highest;
    this.width = (highest - lowest || 1) / count;
    // The margin allows for rounding, where a move spans a whole number of bands.
    this.reach = Math.max(Math.min(Math.floor(largestChange / this.width + 1e-6) + 1, count - 1), 1);
  }

  of(energy: number): number {
    const position = (this.highest - energy) / this.width;
    return position <= 0 ? 0 : position >= this.count ? this.count - 1 : position | 0;
  }

  energyAt(position: number): number {
    return this.highest - position * this.width;
  }
}
