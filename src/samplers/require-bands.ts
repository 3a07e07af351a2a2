import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import type { Bands } from "../core/weight.js";

export function requireBands<State>(sampler: string, model: Model<State>, count?: number): Bands {
  if (model.bands) return model.bands(count);
  throw new InputError(`${sampler} needs a known range of energies, which ${model.description} lacks`);
}
