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

/**
 * A sweep's worth of Wolff clusters. Stopping once N sites had moved would measure just after large clusters
 * too often. So the number of clusters is fixed beforehand, by a pilot that is the same in every run.
 */
export function wolffSweep<State>(model: Model<State>, flipCluster: ClusterStep<State>): ClusterStep<State> {
  const pilot = new Random(seededWords(0));
  const pilotState = model.start(model.starts.at(-1) as string, pilot);
  const sweeps = Math.min(Math.ceil(PILOT_SITES / model.sites), MOST_PILOT_SWEEPS);
  const pilotRound = (): number => {
    let clusters = 0;
    let visited = 0;
    for (; visited < sweeps * model.sites; clusters++) visited += flipCluster(pilotState, pilot);
    return Math.max(Math.round((clusters * model.sites) / visited), 1);
  };
  pilotRound();
  const clusters = pilotRound();

  return (state, chance) => {
    let visited = 0;
    // A fixed number of one-site flips would conserve the parity of the magnetisation.
    for (let left = clusters + chance.below(2); left > 0; left--) visited += flipCluster(state, chance);
    return visited;
  };
}
