import { ChainBuilder } from "./chain-builder.js";
import { holdingProbabilities, type SparseChain } from "./sparse-chain.js";

/** Rates that sum to one within rounding leave no self loop. */
const ROUNDING = 1e-14;

export interface CommunicatingClass {
  /** In increasing order. */
  states: number[];
  /** Whether the chain, once inside, stays for ever. */
  closed: boolean;
  /** Null for a single state that can never be revisited. */
  period: number | null;
}

/** Tarjan's search, without recursion. Labels each state by its class's root, and gives its depth in the tree. */
function strongComponents({ size, rowStart, columns }: SparseChain): {
  rootOf: Int32Array;
  depth: Int32Array;
} {
  const rootOf = new Int32Array(size).fill(-1);
  const depth = new Int32Array(size);
  const arrival = new Int32Array(size);
  const earliest = new Int32Array(size);
  const nextEntry = rowStart.slice();
  const path: number[] = [];
  const unassigned: number[] = [];
  let clock = 0;
  const enter = (state: number): void => {
    arrival[state] = earliest[state] = ++clock;
    depth[state] = path.push(state);
    unassigned.push(state);
  };
  for (let origin = 0; origin < size; origin++) {
    if (arrival[origin] === 0) enter(origin);
    while (path.length > 0) {
      const state = path[path.length - 1];
      if (nextEntry[state] === rowStart[state + 1]) {
        path.pop();
        while (earliest[state] === arrival[state] && rootOf[state] < 0)
          rootOf[unassigned.pop() as number] = state;
      } else if (arrival[columns[nextEntry[state]]] === 0) {
        enter(columns[nextEntry[state]]);
      } else {
        const neighbour = columns[nextEntry[state]++];
        if (rootOf[neighbour] < 0) earliest[state] = Math.min(earliest[state], earliest[neighbour]);
      }
    }
  }
  return { rootOf, depth };
}

function greatestCommonDivisor(first: number, second: number): number {
  return second === 0 ? first : greatestCommonDivisor(second, first % second);
}

/** The classes, ordered by their first state. `holding` is the diagonal, which only the periods depend on. */
export function communicatingClasses(
  chain: SparseChain,
  holding: Float64Array = holdingProbabilities(chain).map((chance) => (chance > ROUNDING ? chance : 0)),
): CommunicatingClass[] {
  const { size, rowStart, columns, killing } = chain;
  const { rootOf, depth } = strongComponents(chain);
  const classes = new Map<number, CommunicatingClass>();
  for (let state = 0; state < size; state++) {
    const own = classes.get(rootOf[state]) ?? { states: [], closed: true, period: null };
    classes.set(rootOf[state], own);
    own.states.push(state);
    if (killing?.[state]) own.closed = false;
    if (holding[state] > 0) own.period = 1;
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      const neighbour = columns[entry];
      // A cycle's length is the sum, over its moves, of how far each falls short of going one level deeper.
      const shortfall = Math.abs(depth[state] + 1 - depth[neighbour]);
      if (rootOf[neighbour] !== rootOf[state]) own.closed = false;
      else if (shortfall > 0) own.period = greatestCommonDivisor(shortfall, own.period ?? 0);
    }
  }
  return [...classes.values()];
}

/** The chain on `states`, renumbered in their order. Moves to other states become killing. */
export function restrictChain(chain: SparseChain, states: readonly number[]): SparseChain {
  const { rowStart, columns, rates, killing } = chain;
  const renumbered = new Map(states.map((state, index) => [state, index]));
  const builder = new ChainBuilder(states.length);
  for (const state of states) {
    if (killing) builder.kill(killing[state]);
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      const column = renumbered.get(columns[entry]);
      if (column === undefined) builder.kill(rates[entry]);
      else builder.add(column, rates[entry]);
    }
    builder.endRow();
  }
  return builder.build();
}
