import type { Recipe } from "../../core/model.js";
import type { EnergyRange } from "../equal-bands.js";

/** A model in which each site takes one of a few values. Its functions must not change `state`. */
export interface SiteModelDefinition {
  sites: number;
  /** Each site takes a value from 0 to this less one. */
  values: number;
  energy(state: Uint8Array): number;
  /** The change in energy if one site took another value. Without it, `energy` is called for every proposal. */
  energyChange?(state: Uint8Array, site: number, value: number): number;
  /** Bounds on the energy and on one move's change in it, which samplers with bands of energy need. */
  energies?: EnergyRange;
  observables?: Record<string, (state: Uint8Array) => number | boolean>;
  description?: string;
  /** Lets other threads and later runs rebuild a registered model. */
  recipe?: Recipe;
}
