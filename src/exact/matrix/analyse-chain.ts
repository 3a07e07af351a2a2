import { InputError } from "../../core/input-error.js";
import { requireKnownKeys } from "../../core/validate.js";
import { analyseLabelled } from "./analyse.js";
import { explore, type Moves } from "./explore.js";
import type { MatrixAnalysis } from "./result.js";
import { defaultName } from "./state-name.js";

/** A chain as its rule. Its states are those given, and all that they reach. */
export interface ChainDefinition<State> {
  /** Also the default start of the mixing and hitting times. */
  start?: State;
  states?: Iterable<State>;
  /** Moves to the same state add up. Staying put is a move like any other. */
  moves: Moves<State>;
  /** States of one name are one state. Default: their contents. */
  name?(state: State): string | number;
}

/** A list of states or of their names, or a test. */
export type StateSet<State> = (State | string)[] | ((state: State) => boolean);

export interface ChainOptions<State> {
  /** Divide each state's moves by their sum, so that they may be weights. */
  normalise?: boolean;
  /** A state or its name. Default: the chain's `start`, or if it has none, the worst start. */
  from?: State | string;
  to?: StateSet<State>;
  avoid?: StateSet<State>;
}

/** `analyseMatrix` for a chain that is given by the moves out of each state. */
export function analyseChain<State>(
  chain: ChainDefinition<State>,
  options: ChainOptions<State> = {},
): MatrixAnalysis {
  if (typeof chain?.moves !== "function" || (chain.start === undefined && !chain.states?.[Symbol.iterator]))
    throw new InputError("a chain needs a function moves, and a start or a list of states");
  requireKnownKeys(options, ["normalise", "from", "to", "avoid"]);
  const { start, states: listed = [] } = chain;
  const nameOf = (state: State): string => defaultName(chain.name ? chain.name(state) : state);
  const starts = start === undefined ? listed : [...listed, start];
  const { states, matrix } = explore(starts, chain.moves.bind(chain), nameOf);

  const isName = (text: string): boolean =>
    !states.includes(text as State) && (typeof states[0] !== "string" || matrix.labels.includes(text));
  const labelOf = (state: State | string): string =>
    chain.name && typeof state === "string" && isName(state) ? state : nameOf(state as State);
  const labelsOf = (option: "to" | "avoid"): string[] | undefined => {
    const set = options[option];
    if (set === undefined || Array.isArray(set)) return set?.map(labelOf);
    if (typeof set !== "function")
      throw new InputError(`${option} is a list of states, or a test of a state`);
    const labels = matrix.labels.filter((_, index) => set(states[index]));
    if (labels.length > 0) return labels;
    throw new InputError(`no state passes the test given as ${option}`);
  };
  const { normalise, from = start } = options;
  const named = {
    from: from === undefined ? undefined : labelOf(from),
    to: labelsOf("to"),
    avoid: labelsOf("avoid"),
  };
  return analyseLabelled(matrix, { normalise, ...named });
}
