import { InputError } from "../../core/input-error.js";
import { withCommas } from "../../core/validate.js";
import { EntryList, type LabelledMatrix } from "./entry-list.js";

const MOST_STATES = 2e6;
const MOST_MOVES = 5e7;
/** What is left of 1 − p − q where it should be zero. */
const ROUNDING = 1e-15;

const NOT_PAIRS = "it must return or yield pairs [next state, probability]";

export type Moves<State> = (state: State) => Iterable<readonly [next: State, probability: number]>;

function requireWithin(limit: number, count: number, unit: string): void {
  if (count <= limit) return;
  throw new InputError(
    `the chain has over ${withCommas(limit)} ${unit}, the limit; does it lack a boundary?`,
  );
}

/** Lists the given states and all that their moves reach, in the order in which they are met. */
export function explore<State>(
  starts: Iterable<State>,
  moves: Moves<State>,
  nameOf: (state: State) => string,
): { states: State[]; matrix: LabelledMatrix } {
  const states: State[] = [];
  const labels: string[] = [];
  const entries = new EntryList();
  const indices = new Map<string, number>();
  const indexOf = (state: State): number => {
    const name = nameOf(state);
    const known = indices.get(name);
    if (known !== undefined) return known;
    requireWithin(MOST_STATES, labels.push(name), "states");
    indices.set(name, states.length);
    return states.push(state) - 1;
  };

  const addRow = (row: number): void => {
    const found = moves(states[row]);
    if (typeof found?.[Symbol.iterator] !== "function") throw new InputError(NOT_PAIRS);
    for (const move of found) {
      const probability = move?.[1];
      if (!Array.isArray(move) || move.length !== 2) throw new InputError(NOT_PAIRS);
      if (!(Number.isFinite(probability) && probability >= -ROUNDING))
        throw new InputError(`the move to ${nameOf(move[0])} has probability ${probability}`);
      // An impossible move may name a state beyond the boundary.
      if (probability > 0) entries.add(row, indexOf(move[0]), probability);
    }
    if (nameOf(states[row]) !== labels[row]) throw new InputError("it changed a state; give a copy instead");
  };

  for (const start of starts) indexOf(start);
  if (states.length === 0) throw new InputError("a chain needs at least one state");
  for (let row = 0; row < states.length; row++) {
    try {
      addRow(row);
    } catch (error) {
      const message = error instanceof InputError ? error.message : `it threw ${error}`;
      throw new InputError(`moves(${labels[row]}): ${message}`, { cause: error });
    }
    requireWithin(MOST_MOVES, entries.count, "moves");
  }
  return { states, matrix: { labels, entries } };
}
