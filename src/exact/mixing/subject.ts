import type { Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
import type { SamplerDefinition, SamplerOptions, Stage } from "../../core/sampler.js";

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

/** A frozen chain whose law may depend on more of a configuration than its energy. */
export interface StudiedChain<State> {
  stages: Stage<State>[];
  logWeight(energy: number, state: State): number;
}
