import { type LocalRule, localStep } from "../core/local-step.js";
import type { Model } from "../core/model.js";
import type { FrozenChain, Sampler, SamplerDefinition, Stage } from "../core/sampler.js";
import { walkersFor } from "../core/walkers.js";
import { Boltzmann, type Weight } from "../core/weight.js";

/** Chains to a batch: as many as a kernel has lanes. */
export const LANES = 8;

/** The chain as it is defined. Metropolis holds half the time; the simulator skips those holds. */
export function localStage<State>(model: Model<State>, rule: LocalRule, weight: Weight): Stage<State> {
  return { probability: rule === "metropolis" ? 0.5 : 1, step: localStep(model, rule, weight) };
}

function localSampler(rule: LocalRule): SamplerDefinition {
  return {
    name: rule,

    create: <State>(model: Model<State>, beta: number): Sampler<State, null, State[]> => ({
      defaultChains: 2 * LANES,
      chainsPerBatch: LANES,
      tuning: null,
      start: (states) => states,
      current: (states, chain) => states[chain],
      prepare() {
        const walkers = walkersFor(model, { rule, weights: [new Boltzmann(beta)], capacity: LANES });
        return (states, draws, random, recorder) => {
          let updates = 0;
          walkers.load(states);
          for (let draw = 0; draw < draws; draw++) {
            updates += walkers.sweep(random);
            for (let chain = 0; chain < states.length; chain++) recorder.fromWalker(chain, walkers, chain, 0);
          }
          walkers.unload();
          return { updates };
        };
      },
    }),

    frozenChain: <State>(model: Model<State>, beta: number): FrozenChain<State> => ({
      stages: [localStage(model, rule, new Boltzmann(beta))],
      logWeight: (energy) => -beta * energy,
    }),
  };
}

export const metropolis: SamplerDefinition = localSampler("metropolis");
export const glauber: SamplerDefinition = localSampler("glauber");
