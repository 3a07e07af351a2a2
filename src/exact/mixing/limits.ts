import { InputError } from "../../core/input-error.js";
import type { PackedState } from "../../core/packed-state.js";
import type { Stage } from "../../core/sampler.js";
import { withCommas } from "../../core/validate.js";
import { ScriptedChance } from "../scripted-chance.js";
import type { StateSpace } from "./state-space.js";

// Each limit is about where the work passes two minutes of one core, or the solver's 3.5 GB.
const MOST_STATES = 4e6;
/** A cut through the states holds about as many as there are to a site, and is eliminated as one dense block. */
const MOST_STATES_PER_SITE = 1500;
const MOST_ITERATED_STATES = 3e5;
const MOST_STATES_TIMES_RUNGS = 2e7;
const MOST_ENTRIES = 8e7;
const MOST_OPERATIONS = 3e10;
/** Replaying a step costs about this many operations, and as many again for each 25 numbers in a state. */
const REPLAY_OPERATIONS = 50;
const MOST_OUTCOMES = 1e5;
const PROBED_ROWS = 12;
/** A product's row spans about this many of its widest factor's blocks. */
const BLOCKS_REACHED = 6;

/** A request that is refused for its size alone. */
export class TooLarge extends InputError {}

export function requireWithin(limit: number, need: number, unit: string): void {
  if (need <= limit) return;
  const amount = Number.isFinite(need) ? `about ${withCommas(Math.round(need))}` : "over 1e308";
  throw new TooLarge(`needs ${amount} ${unit}, past the limit of ${withCommas(Math.floor(limit))}`);
}

export function mostEliminatedStates(sites: number): number {
  return Math.min(MOST_STATES, MOST_STATES_PER_SITE * sites);
}

/** Whether the states span so many dimensions that iterating is cheaper than eliminating. */
export function suitsIteration(count: number, sites: number): boolean {
  return count > Math.max(sites, 10) ** 3 && count <= MOST_ITERATED_STATES;
}

/** Judges a sector before its states are listed. */
export function requireFewStates(count: number, sites: number, canIterate = false): void {
  const iterates = canIterate && suitsIteration(MOST_ITERATED_STATES, sites);
  const limit = Math.max(mostEliminatedStates(sites), iterates ? MOST_ITERATED_STATES : 0);
  requireWithin(limit, count, "states");
}

/** Each state is replayed at every rung. */
export function requireFewReplays(count: number, rungs: number): void {
  requireWithin(MOST_STATES_TIMES_RUNGS, count * rungs, "states × rungs");
}

export function replayOperations(stateLength: number): number {
  return REPLAY_OPERATIONS * (1 + stateLength / 25);
}

function outcomeLimit(states: number, stateLength: number): number {
  return Math.floor(Math.min(MOST_OPERATIONS / (states * replayOperations(stateLength)), MOST_OUTCOMES));
}

function refuseOutcomes(limit: number, states: number): never {
  throw new TooLarge(
    `needs more outcomes of one step than the limit of ${withCommas(limit)} for ${withCommas(Math.round(states))} states`,
  );
}

/** Judges the replays of a step from so many states, by its outcomes from one. */
export function requireFewOutcomes<State extends PackedState>(
  { step }: Stage<State>,
  from: State,
  states: number,
): void {
  const limit = outcomeLimit(states, from.length);
  const chance = new ScriptedChance();
  let outcomes = 0;
  do {
    if (++outcomes > limit) refuseOutcomes(limit, states);
    step(from.slice() as State, chance);
  } while (chance.rewind());
}

/** The mean number of outcomes of a stage, and of states reached, from a few states. Stops at `mostOutcomes`. */
function probe<State>(space: StateSpace<State>, { step }: Stage<State>, mostOutcomes: number) {
  const rows = Math.min(PROBED_ROWS, space.size);
  let [outcomes, reached] = [0, 0];
  for (let row = 0; row < rows; row++) {
    const chance = new ScriptedChance();
    const places = new Set<number>();
    do {
      const state = space.load(Math.floor(((row + 0.5) * space.size) / rows));
      step(state, chance);
      places.add(space.locate(state));
    } while (++outcomes <= rows * mostOutcomes && chance.rewind());
    reached += [...places].filter((place) => place > 0 && !places.has(-place)).length;
  }
  return { outcomes: outcomes / rows, reached: reached / rows };
}

/** Judges the work of writing down a chain's matrix, from a few of its rows. */
export function requireAffordableMatrix<State extends ArrayLike<number>>(
  space: StateSpace<State>,
  stages: Stage<State>[],
): void {
  const { size } = space;
  const mostOutcomes = outcomeLimit(size, space.load(0).length);
  const probes = [...new Set(stages)].map((stage) => probe(space, stage, mostOutcomes));
  const outcomes = probes.reduce((sum, stage) => sum + stage.outcomes, 0);
  const widest = Math.max(...probes.map(({ reached }) => reached));
  const rowLength = stages.length > 1 ? Math.min(size, BLOCKS_REACHED * widest) : widest;
  if (outcomes > mostOutcomes) refuseOutcomes(mostOutcomes, size);
  requireWithin(MOST_ENTRIES, size * rowLength, "matrix entries");
  if (stages.length > 1) requireWithin(MOST_OPERATIONS, 3 * size * rowLength * widest, "operations");
}
