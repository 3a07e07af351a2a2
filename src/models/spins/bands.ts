import type { Bands } from "../../core/weight.js";
import { EqualBands } from "../equal-bands.js";
import type { SpinSystem } from "./spins.js";

/** A lattice keeps a band for each energy at any size: its moves cross no more than this. */
const SHORT_REACH = 7;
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
function bandsOfWidth({ highest, spacing, largestChange }: Spectrum, width: number, count: number): Bands {
  const top = highest + spacing / 2;
  return new EqualBands({ highest: top, lowest: top - count * width, largestChange }, count);
}

/** By default a band holds one level, or 2, 4, 8 or more if the tally of moves between bands would grow large. */
export function spinBands(spectrum: Spectrum, count?: number): Bands {
  const range = spectrum.highest - spectrum.lowest;
  if (count !== undefined) return bandsOfWidth(spectrum, (range + spectrum.spacing) / count, count);
  for (let width = spectrum.spacing; ; width *= 2) {
    const bands = bandsOfWidth(spectrum, width, Math.floor(range / width) + 1);
    const tallyEntries = bands.count * (2 * bands.reach + 1);
    if (bands.reach <= SHORT_REACH || (bands.reach <= LONGEST_REACH && tallyEntries <= MOST_TALLY_ENTRIES))
      return bands;
  }
}
