import type { Classes, Sector } from "../../core/classes.js";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
import type { FrozenChain, SamplerDefinition, SamplerOptions } from "../../core/sampler.js";

/** A sampler on a model at one temperature: what `mixing` studies. */
export interface Subject<State extends PackedState = PackedState> {
  model: Model<State>;
  sampler: SamplerDefinition;
  beta: number;
  options: SamplerOptions;
  /** The number of bands, where it is not the model's default. */
  levels?: number;
  /** Where an escape ends, if not at the default. */
  escapeTo?: number;
}

/** The sampler's own chain. Within a sector, it sees a model that shuffles no more than the sector needs. */
export function freeze<State extends PackedState>(
  { model, sampler, beta, options, levels }: Subject<State>,
  sector?: Sector<State>,
): FrozenChain<State> {
  if (!sampler.frozenChain) throw new InputError(`${sampler.name} has no fixed transition matrix to analyse`);
  const classes = model.classes as Classes<State>;
  const view: Model<State> = Object.create(model, {
    bands: { value: model.bands && ((count = levels) => model.bands?.(count)) },
    classes: {
      value: sector ? Object.create(classes, { shuffle: { value: sector.shuffle.bind(sector) } }) : classes,
    },
  });
  return sampler.frozenChain(view, beta, options);
}
