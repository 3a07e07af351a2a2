import { type ClusterRule, isClusterRule, requireClusterStep } from "../core/cluster-step.js";
import { type LocalRule, localStep } from "../core/local-step.js";
import type { Model } from "../core/model.js";
import type { FrozenChain, Sampler, SamplerDefinition, Stage } from "../core/sampler.js";
import { type Walkers, walkersFor } from "../core/walkers.js";
import { Boltzmann, type Weight } from "../core/weight.js";

/** Chains to a batch: as many as a kernel has lanes. */
export const LANES = 8;

/** The chain as it is defined. Metropolis holds half the time; the simulator skips those holds. */
export function localStage<State>(model: Model<State>, rule: LocalRule, weight: Weight): Stage<State> {
  return { probability: rule === "metropolis" ? 0.5 : 1, step: localStep(model, rule, weight) };
}

function plainChains<State>(
  model: Model<State>,
  rule: LocalRule | ClusterRule,
  beta: number,
): Sampler<State, null, State[]> {
  return {
    defaultChains: model.chains?.count ?? 2 * LANES,
    chainsPerBatch: model.chains?.perBatch ?? LANES,
    staysAtTarget: true,
    tuning: null,
    start: (states) => states,
    current: (states, chain) => states[chain],
    prepare() {
      // A model may choose its loop by the number of walkers, and the last batch may be short.
      const walkersBySize: Walkers<State>[] = [];
      return (states, draws, random, recorder) => {
        const capacity = states.length;
        walkersBySize[capacity] ??= walkersFor(model, { rule, weights: [new Boltzmann(beta)], capacity });
        const walkers = walkersBySize[capacity];
        let updates = 0;
        walkers.load(states);
        for (let draw = 0; draw < draws; draw++) {
          updates += walkers.sweep(random);
          for (let chain = 0; chain < capacity; chain++) recorder.fromWalker(chain, walkers, chain, 0);
        }
        walkers.unload();
        return { updates };
      };
    },
  };
}

function plainSampler(rule: LocalRule | ClusterRule): SamplerDefinition {
  const stage = <State>(model: Model<State>, beta: number): Stage<State> =>
    isClusterRule(rule)
      ? { probability: 1, step: requireClusterStep(model, rule, beta) }
      : localStage(model, rule, new Boltzmann(beta));
  return {
    name: rule,

    create(model, beta) {
      if (isClusterRule(rule)) requireClusterStep(model, rule, beta);
      return plainChains(model, rule, beta);
    },

    frozenChain: <State>(model: Model<State>, beta: number): FrozenChain<State> => ({
      stages: [stage(model, beta)],
      logWeight: (energy) => -beta * energy,
    }),
  };
}

export const metropolis: SamplerDefinition = {
  ...plainSampler("metropolis"),
  metropolisPart: (_, beta) => ({ weight: new Boltzmann(beta) }),
};
export const glauber: SamplerDefinition = plainSampler("glauber");
export const swendsenWang: SamplerDefinition = plainSampler("swendsen-wang");
// A cluster can carry one colour far past another, which makes rates in an odd sector negative.
export const wolff: SamplerDefinition = { ...plainSampler("wolff"), needsEveryState: true };
