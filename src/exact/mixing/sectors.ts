import type { Classes, Sector, Sectors } from "../../core/classes.js";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
import { Random, seededWords } from "../../core/random.js";
import { ScriptedChance } from "../scripted-chance.js";

/** The orders of seven colours. */
const MOST_SYMMETRIES = 5040;

/** A state of the ordered phase, or of the last phase for a model that names none. */
export function orderedStart<State>(model: Model<State>): State {
  const { starts } = model;
  const phase = starts.includes("ordered") ? "ordered" : starts[starts.length - 1];
  return model.start(phase, new Random(seededWords(0)));
}

export function requireClasses<State>(model: Model<State>): Classes<State> {
  if (model.classes) return model.classes;
  throw new InputError(
    `the states of ${model.description} cannot be listed, so no matrix can be written down`,
  );
}

function lexicographic(first: PackedState, second: PackedState): number {
  for (let place = 0; place < first.length; place++) {
    if (first[place] !== second[place]) return first[place] - second[place];
  }
  return 0;
}

/** Sectors for any classes, from the states that a shuffle reaches. The pinned one then holds every state. */
function sectorsByShuffling<State extends PackedState>(classes: Classes<State>, like: State): Sectors<State> {
  const key = classes.key?.bind(classes);
  const compare = key ? (first: State, second: State): number => key(first) - key(second) : lexicographic;
  const chance = new ScriptedChance();
  const shuffles = (state: State): State[] => {
    const results: State[] = [];
    do {
      if (results.length === MOST_SYMMETRIES) {
        throw new InputError(
          `this chain needs every state listed, which allows at most ${MOST_SYMMETRIES} symmetries`,
        );
      }
      results.push(state.slice() as State);
      classes.shuffle(results[results.length - 1], chance);
    } while (chance.rewind());
    return results.sort(compare);
  };
  const symmetries = shuffles(like).length;

  const everyState: Sector<State> = {
    count: classes.count * symmetries,
    forEach: (visit) =>
      classes.forEach((state, logSize) => {
        const members = shuffles(state).filter((own, at, all) => at === 0 || compare(own, all[at - 1]) !== 0);
        for (const member of members) visit(member, logSize - Math.log(members.length));
      }),
    fold: () => 1,
    shuffle: (state, random) => classes.shuffle(state, random),
  };
  const firstOfClass: Sector<State> = {
    count: classes.count,
    forEach: (visit) => classes.forEach((state, logSize) => void visit(shuffles(state)[0], logSize)),
    fold(state) {
      state.set(shuffles(state)[0]);
      return 1;
    },
    shuffle: () => {},
  };
  return { symmetric: symmetries > 1 ? firstOfClass : everyState, pinned: everyState };
}

/** A model's own sectors hold the slowest function of its local moves, but need not for every chain. */
export function sectorsOf<State extends PackedState>(model: Model<State>, useOwn = true): Sectors<State> {
  const classes = requireClasses(model);
  const like = orderedStart(model);
  if (!ArrayBuffer.isView(like)) throw new InputError("mixing needs a model whose states are typed arrays");
  return (useOwn && classes.sectors) || sectorsByShuffling(classes, like);
}
