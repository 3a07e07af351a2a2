import type { Chance, Step } from "./chance.js";
import type { Model } from "./model.js";
import { Urn } from "./urn.js";
import type { Weight } from "./weight.js";

export type LocalRule = "metropolis" | "glauber";

/** Hears of each proposal, accepted or not. */
export type ProposalListener = (energy: number, change: number) => void;

function pickSite<State>({ move, sites }: Model<State>, state: State, chance: Chance): number {
  return move.groupSizes ? chance.byCount(move.groupSizes(state), sites) : chance.below(sites);
}

/** Proposes another value for a random site, and says whether the state moved. */
export function metropolisUpdate<State>(
  model: Model<State>,
  weight: Weight,
  state: State,
  chance: Chance,
  listener?: ProposalListener,
): boolean {
  const { move } = model;
  const site = pickSite(model, state, chance);
  const alternative = chance.below(move.alternatives);
  const energy = model.energy(state);
  const change = move.energyChange(state, site, alternative);
  listener?.(energy, change);
  if (!chance.accept(weight.logRatio(energy, change))) return false;
  move.apply(state, site, alternative);
  return true;
}

/** Redraws a random site from its conditional law. */
function glauberStep<State>(model: Model<State>, weight: Weight): Step<State> {
  const { move } = model;
  const stay = move.alternatives;
  const logWeights = new Float64Array(stay + 1);
  const urn = new Urn(logWeights);
  return (state, chance) => {
    const site = pickSite(model, state, chance);
    const energy = model.energy(state);
    for (let alternative = 0; alternative < stay; alternative++) {
      logWeights[alternative] = weight.logRatio(energy, move.energyChange(state, site, alternative));
    }
    urn.refill(logWeights);
    const chosen = chance.fromUrn(urn);
    if (chosen !== stay) move.apply(state, site, chosen);
  };
}

/** One real update, with no holding. */
export function localStep<State>(
  model: Model<State>,
  rule: LocalRule,
  weight: Weight,
  listener?: ProposalListener,
): Step<State> {
  if (rule === "glauber") return glauberStep(model, weight);
  return (state, chance) => void metropolisUpdate(model, weight, state, chance, listener);
}
