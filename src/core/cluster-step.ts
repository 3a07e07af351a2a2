import type { Chance } from "./chance.js";
import { InputError } from "./input-error.js";
import type { Model } from "./model.js";
import { Random, seededWords } from "./random.js";

export type ClusterRule = "swendsen-wang" | "wolff";

/** Moves a state in place, and returns the number of sites in the clusters that it grew. */
export type ClusterStep<State> = { step(state: State, chance: Chance): number }["step"];

const PILOT_SITES = 1e6;
const MOST_PILOT_SWEEPS = 64;

export function isClusterRule(rule: string): rule is ClusterRule {
  return rule === "swendsen-wang" || rule === "wolff";
}

export function requireClusterStep<State>(
  model: Model<State>,
  rule: ClusterRule,
  beta: number,
): ClusterStep<State> {
  if (model.clusterStep) return model.clusterStep(rule, beta);
  throw new InputError(`${rule} needs an Ising or Potts ferromagnet, which ${model.description} is not`);
}

/** Draws the number of Wolff clusters in one sweep. */
export type ClusterCount = (chance: Chance) => number;

/**
 * Stopping a sweep once N sites had moved would measure just after large clusters too often. So the number of
 * clusters is set beforehand, by a pilot that is the same in every run. `begin` starts the pilot from a state, and
 * returns a function that moves one cluster and gives its size.
 */
export function pilotClusterCount<State>(
  model: Model<State>,
  begin: (state: State, random: Random) => () => number,
): ClusterCount {
  const random = new Random(seededWords(0));
  const flipCluster = begin(model.start("ordered", random), random);
  const sweeps = Math.min(Math.ceil(PILOT_SITES / model.sites), MOST_PILOT_SWEEPS);
  const pilotRound = (): number => {
    let clusters = 0;
    let visited = 0;
    for (; visited < sweeps * model.sites; clusters++) visited += flipCluster();
    return Math.max(Math.round((clusters * model.sites) / visited), 1);
  };
  pilotRound();
  const clusters = pilotRound();
  // A fixed number of one-site flips would conserve the parity of the magnetisation.
  return (chance) => clusters + chance.below(2);
}

/** About N sites' worth of Wolff clusters. */
export function wolffSweep<State>(model: Model<State>, flipCluster: ClusterStep<State>): ClusterStep<State> {
  const clusterCount = pilotClusterCount(model, (state, random) => () => flipCluster(state, random));
  return (state, chance) => {
    let visited = 0;
    for (let left = clusterCount(chance); left > 0; left--) visited += flipCluster(state, chance);
    return visited;
  };
}
