import { InputError } from "../../core/input-error.js";
import type { SiteMove } from "../../core/model.js";
import { Random, seededWords } from "../../core/random.js";
import { returnedFault, threwFault } from "../../targets/fault.js";
import { otherColour } from "../spins/spins.js";
import { readDouble, writeDouble } from "../unaligned.js";
import type { SiteModelDefinition } from "./definition.js";

/** Each site's value, then the bytes of the energy. */
export type SiteState = Uint8Array;

const ENERGY_BYTES = 8;
const TRIAL_MOVES = 64;
const TOLERANCE = 1e-9;
/** A huge penalty rounds away the rest of a running sum, so a move that sheds one finds the energy afresh. */
const MOST_CANCELLATION = 1e4;

/** The state and the local move of a site model, from its own functions. */
export class DefinedMove implements SiteMove<SiteState> {
  readonly alternatives: number;
  private readonly largestChange: number;
  private lastState?: SiteState;
  private lastValues: Uint8Array = new Uint8Array();

  constructor(private readonly definition: SiteModelDefinition) {
    this.alternatives = definition.values - 1;
    this.largestChange = (1 + TOLERANCE) * (definition.energies?.largestChange ?? Number.MAX_VALUE / 2);
    if (definition.energyChange) this.requireConsistent();
  }

  /** A change that is not the energy's own would sample another law in silence. */
  private requireConsistent(): void {
    const { sites, values } = this.definition;
    const random = new Random(seededWords(0));
    const state = this.stateWith(() => random.below(values));
    for (let trial = 0; trial < TRIAL_MOVES; trial++) {
      const before = this.fullEnergy(state);
      const [site, alternative] = [random.below(sites), random.below(this.alternatives)];
      const claimed = this.energyChange(state, site, alternative);
      const move = `site ${site} goes from ${state[site]} to ${otherColour(state[site], alternative)}`;
      this.apply(state, site, alternative);
      const actual = this.fullEnergy(state) - before;
      if (Math.abs(claimed - actual) > TOLERANCE * (1 + Math.abs(before) + Math.abs(actual)))
        throw new InputError(`energyChange gives ${claimed} where ${move}, but energy changes by ${actual}`);
    }
  }

  /** The sites without the energy. A walker makes many moves in a row, so one view serves them all. */
  valuesOf(state: SiteState): Uint8Array {
    if (state !== this.lastState) this.lastValues = state.subarray(0, this.definition.sites);
    this.lastState = state;
    return this.lastValues;
  }

  stateWith(valueAt: () => number): SiteState {
    const state = new Uint8Array(this.definition.sites + ENERGY_BYTES);
    for (let site = 0; site < this.definition.sites; site++) state[site] = valueAt();
    writeDouble(state, this.definition.sites, this.fullEnergy(state));
    return state;
  }

  energy(state: SiteState): number {
    return readDouble(state, this.definition.sites);
  }

  private call(name: "energy" | "energyChange", state: SiteState, site = 0, value = 0): number {
    const values = this.valuesOf(state);
    let result: unknown;
    try {
      result =
        name === "energy"
          ? this.definition.energy(values)
          : this.definition.energyChange?.(values, site, value);
    } catch (error) {
      throw threwFault(name, error, values);
    }
    if (!Number.isFinite(result)) throw returnedFault(name, result, values);
    return result as number;
  }

  private fullEnergy(state: SiteState): number {
    return this.call("energy", state);
  }

  private energyAfter(state: SiteState, site: number, value: number): number {
    if (this.definition.energyChange) {
      const before = this.energy(state);
      const after = before + this.call("energyChange", state, site, value);
      if (Math.abs(before) <= MOST_CANCELLATION * (1 + Math.abs(after))) return after;
    }
    const own = state[site];
    state[site] = value;
    const energy = this.fullEnergy(state);
    state[site] = own;
    return energy;
  }

  energyChange(state: SiteState, site: number, alternative: number): number {
    const change = this.energyAfter(state, site, otherColour(state[site], alternative)) - this.energy(state);
    if (Math.abs(change) <= this.largestChange) return change;
    throw new InputError(`a move changes the energy by ${change}, which is more than largestChange`);
  }

  apply(state: SiteState, site: number, alternative: number): void {
    const value = otherColour(state[site], alternative);
    writeDouble(state, this.definition.sites, this.energyAfter(state, site, value));
    state[site] = value;
  }
}
