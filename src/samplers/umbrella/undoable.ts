import type { Chance } from "../../core/chance.js";
import { InputError } from "../../core/input-error.js";
import { metropolisUpdate } from "../../core/local-step.js";
import type { Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
import { isTarget, type Target } from "../../core/path.js";
import { Random, seededWords } from "../../core/random.js";
import { Boltzmann } from "../../core/weight.js";

const SHORT_RUN = 8;
/** An update costs about as much as saving this many bytes of a state. */
const BYTES_PER_UPDATE = 64;

/** Metropolis updates under the target, a run of which can be taken back. */
export interface Undoable<State> {
  /** The most updates that are worth making between `save` and `restore`. */
  readonly longestRun: number;
  /** Returns false only if the state did not change. */
  update(state: State, chance: Chance): boolean;
  save(state: State): void;
  restore(state: State): void;
}

function siteUpdates<State extends PackedState>(model: Model<State>, weight: Boltzmann): Undoable<State> {
  const saved = model.start(model.starts[0], new Random(seededWords(0)));
  if (!ArrayBuffer.isView(saved))
    throw new InputError("umbrella needs a model whose state is one typed array");
  return {
    longestRun: Math.min(
      Math.max(SHORT_RUN, Math.ceil(saved.byteLength / BYTES_PER_UPDATE)),
      model.sites + 1,
    ),
    update: (state, chance) => metropolisUpdate(model, weight, state, chance),
    save: (state) => saved.set(state),
    restore: (state) => state.set(saved),
  };
}

/** A user's move replaces the fields of a state, so a shallow copy is enough. */
function targetUpdates<State extends object>(target: Target<State>, weight: Boltzmann): Undoable<State> {
  const path = target.path(weight.beta);
  if (path.initialProposal) throw new InputError("umbrella needs a discrete model or target; try auto");
  const walkers = path.walkers([weight], 1);
  const saved = {};
  return {
    longestRun: 2,
    update(state, random) {
      walkers.load([state]);
      walkers.sweep(random as Random);
      walkers.unload();
      return true;
    },
    save: (state) => void Object.assign(saved, state),
    restore: (state) => void Object.assign(state, saved),
  };
}

export function undoableUpdates<State>(model: Model<State>, beta: number): Undoable<State> {
  const weight = new Boltzmann(beta);
  if (isTarget(model)) return targetUpdates(model as Target<State & object>, weight);
  return siteUpdates(model as Model<State & PackedState>, weight);
}
