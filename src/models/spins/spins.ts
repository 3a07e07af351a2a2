import type { SiteMove } from "../../core/model.js";
import { readDouble, readWord, writeDouble, writeWord } from "../unaligned.js";
import type { Bonds } from "./bonds.js";

export const MOST_SPIN_COLOURS = 255;

/** Each site's colour, the ghost's, then the bytes of the energy (f64) and of each colour's count (i32). */
export type Spins = Uint8Array;

/** Coloured sites joined by bonds: the state and the local move of every model on a lattice or graph. */
export class SpinSystem implements SiteMove<Spins> {
  readonly sites: number;
  readonly alternatives: number;
  readonly energyAt: number;
  readonly countsAt: number;
  readonly stateLength: number;

  constructor(
    readonly colours: number,
    readonly bonds: Bonds,
  ) {
    this.sites = bonds.sites;
    this.alternatives = colours - 1;
    this.energyAt = this.sites + 1;
    this.countsAt = this.energyAt + 8;
    this.stateLength = this.countsAt + 4 * colours;
  }

  stateWith(colourOf: (site: number) => number): Spins {
    const state = new Uint8Array(this.stateLength);
    const counts = new Int32Array(this.colours);
    for (let site = 0; site < this.sites; site++) {
      state[site] = colourOf(site);
      counts[state[site]]++;
    }
    let energy = this.bonds.constant;
    this.bonds.forEach((first, second, strength) => {
      energy -= strength * +(state[first] === state[second]);
    });
    this.setEnergy(state, energy);
    for (const [colour, count] of counts.entries()) this.addToCount(state, colour, count);
    return state;
  }

  energy(state: Spins): number {
    return readDouble(state, this.energyAt);
  }

  setEnergy(state: Spins, energy: number): void {
    writeDouble(state, this.energyAt, energy);
  }

  count(state: Spins, colour: number): number {
    return readWord(state, this.countsAt + 4 * colour);
  }

  setCount(state: Spins, colour: number, count: number): void {
    writeWord(state, this.countsAt + 4 * colour, count);
  }

  private addToCount(state: Spins, colour: number, change: number): void {
    this.setCount(state, colour, this.count(state, colour) + change);
  }

  private changeOnRecolouring(state: Spins, site: number, colour: number): number {
    const { rowStarts, neighbours, strengths } = this.bonds.adjacency;
    const own = state[site];
    let change = 0;
    for (let entry = rowStarts[site]; entry < rowStarts[site + 1]; entry++) {
      const other = state[neighbours[entry]];
      change += strengths[entry] * (+(other === own) - +(other === colour));
    }
    return change;
  }

  recolour(state: Spins, site: number, colour: number): void {
    this.setEnergy(state, this.energy(state) + this.changeOnRecolouring(state, site, colour));
    this.addToCount(state, state[site], -1);
    this.addToCount(state, colour, 1);
    state[site] = colour;
  }

  energyChange(state: Spins, site: number, alternative: number): number {
    return this.changeOnRecolouring(state, site, otherColour(state[site], alternative));
  }

  apply(state: Spins, site: number, alternative: number): void {
    this.recolour(state, site, otherColour(state[site], alternative));
  }
}

export function otherColour(colour: number, alternative: number): number {
  return alternative + +(alternative >= colour);
}
