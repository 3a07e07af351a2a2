import type { Step } from "../core/chance.js";
import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import type { FrozenChain, Sampler, SamplerDefinition } from "../core/sampler.js";

function directStep<State>(model: Model<State>, beta: number): Step<State> {
  if (model.direct) return model.direct.compute(beta);
  throw new InputError(`direct needs a model whose classes can be listed, which ${model.description} is not`);
}

/** Independent draws from the exact law. */
export const direct: SamplerDefinition = {
  name: "direct",

  create<State>(model: Model<State>, beta: number): Sampler<State, null, State[]> {
    const step = directStep(model, beta);
    return {
      defaultChains: 8,
      chainsPerBatch: 4,
      independent: true,
      tuning: null,
      start: (states) => states,
      current: (states, chain) => states[chain],
      prepare: () => (states, draws, random, recorder) => {
        for (let draw = 0; draw < draws; draw++) {
          for (let chain = 0; chain < states.length; chain++) {
            step(states[chain], random);
            recorder.fromState(chain, states[chain], 0);
          }
        }
        return { updates: draws * states.length };
      },
    };
  },

  frozenChain: <State>(model: Model<State>, beta: number): FrozenChain<State> => ({
    stages: [{ probability: 1, step: directStep(model, beta) }],
    logWeight: (energy) => -beta * energy,
  }),
};
