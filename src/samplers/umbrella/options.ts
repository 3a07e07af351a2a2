import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import type { SamplerDefinition, SamplerOptions } from "../../core/sampler.js";
import { requireAscending, requireChoice, requireInteger, requireNumber } from "../../core/validate.js";
import { requireNumbers } from "../multicanonical/require-numbers.js";
import { MOST_WINDOWS } from "./windows.js";

export const OPTIONS: SamplerDefinition["options"] = {
  observable: { type: "text", description: "what the windows lie along (default: the order parameter)" },
  windows: { type: "number", description: "evenly spaced windows (default: as many as overlap well)" },
  centres: { type: "numbers", description: "the centre of each window, in rising order" },
  stiffness: {
    type: "number",
    description: "k in each window's potential k (x − centre)² / 2, in units of kT",
  },
  freeEnergies: { type: "numbers", description: "the free energy of each window; skips the tuning" },
};

export type UmbrellaOptions = {
  observable: string;
  windows?: number;
  centres?: number[];
  stiffness?: number;
  freeEnergies?: number[];
};

export function umbrellaOptions(model: Model, given: SamplerOptions): UmbrellaOptions {
  const observable = given.observable ?? model.orderParameter?.observable ?? "energy";
  const options: UmbrellaOptions = { observable: requireChoice("observable", observable, model.observables) };
  if (given.windows !== undefined)
    options.windows = requireInteger("windows", given.windows, 1, MOST_WINDOWS);
  if (given.stiffness !== undefined) options.stiffness = requireNumber("stiffness", given.stiffness, 0, 1e15);
  if (given.centres !== undefined) {
    if (options.windows) throw new InputError("give either windows or centres, not both");
    options.centres = requireAscending(
      "centres",
      requireNumbers("centres", given.centres, 1, MOST_WINDOWS),
      MOST_WINDOWS,
    );
  }
  if (given.freeEnergies !== undefined) {
    if (!options.centres) throw new InputError("freeEnergies needs centres, one for each");
    const { length } = options.centres;
    options.freeEnergies = requireNumbers("freeEnergies", given.freeEnergies, length, length);
  }
  return options;
}
