import type { Binning, Model } from "../../core/model.js";
import { evenBins } from "../bins.js";
import { magneticResponses, thermalResponses } from "../responses.js";
import type { SpinSystem, Spins } from "./spins.js";

/** What a family of models measures beside the energy. */
export interface Order {
  /** The observable that tells phases apart. */
  readonly name: string;
  /** It is `origin + step × level` for a whole number `level` from 0 to `lastLevel`. */
  readonly grid: { origin: number; step: number; lastLevel: number };
  readonly symmetry?: string;
  value(state: Spins): number;
  /** The magnetisation per site that a value stands for. It is 1 in a state of one colour. */
  magnetisation(value: number): number;
}

export function isingOrder(system: SpinSystem): Order {
  const { sites, bonds } = system;
  const signed = (state: Spins): number => (2 * system.count(state, 0) - sites) / sites;
  const magnetisation = (value: number): number => value;
  if (bonds.hasField) {
    const grid = { origin: -1, step: 2 / sites, lastLevel: sites };
    return { name: "magnetisation", grid, value: signed, magnetisation };
  }
  return {
    name: "absMagnetisation",
    grid: { origin: (sites % 2) / sites, step: 2 / sites, lastLevel: sites >> 1 },
    symmetry: "the global flip",
    value: (state) => Math.abs(signed(state)),
    magnetisation,
  };
}

export function pottsOrder(system: SpinSystem): Order {
  const { sites, colours, bonds } = system;
  const least = Math.ceil(sites / colours);
  const symmetryInField = colours > 2 ? "permutations of the colours that the field ignores" : undefined;
  return {
    name: "largestShare",
    grid: { origin: least / sites, step: 1 / sites, lastLevel: sites - least },
    symmetry: bonds.hasField ? symmetryInField : "colour permutations",
    value(state) {
      let largest = 0;
      for (let colour = 0; colour < colours; colour++)
        largest = Math.max(largest, system.count(state, colour));
      return largest / sites;
    },
    magnetisation: (share) => (colours * share - 1) / (colours - 1),
  };
}

/** For bits, whose colour is their value. */
export function shareOfOnes(system: SpinSystem): Order {
  const { sites, bonds } = system;
  const share = (state: Spins): number => system.count(state, 1) / sites;
  const grid = { origin: 0, step: 1 / sites, lastLevel: sites };
  const order = { name: "shareOfOnes", grid, value: share, magnetisation: (value: number) => 2 * value - 1 };
  return bonds.hasField ? order : isingOrder(system);
}

/** Bins that each hold the same number of possible values. */
function binsOf({ name, grid: { origin, step, lastLevel } }: Order): Binning {
  const { perBin, count } = evenBins(lastLevel + 1);
  return { observable: name, low: origin - step / 2, width: perBin * step, count };
}

export type Measurements = Required<
  Pick<Model<Spins>, "observables" | "derived" | "orderParameter" | "observe">
>;

export function measurements(system: SpinSystem, order: Order): Measurements {
  const { sites } = system;
  const { susceptibility, binderCumulant } = magneticResponses(sites, "mean");
  return {
    observables: ["energy", order.name, "energySquared", "magnetisationSquared", "magnetisationFourth"],
    orderParameter: binsOf(order),
    observe(state, values) {
      values[0] = system.energy(state);
      values[1] = order.value(state);
      const magnetisation = order.magnetisation(values[1]);
      values[2] = values[0] * values[0];
      values[3] = magnetisation * magnetisation;
      values[4] = values[3] * values[3];
    },
    derived: {
      ...thermalResponses(sites),
      susceptibility: (means, beta) =>
        susceptibility({ ...means, mean: order.magnetisation(means[order.name]) }, beta),
      binderCumulant,
    },
  };
}
