import type { Ordering } from "./dissection.js";
import type { Graph } from "./graph.js";
import { LevelSearch } from "./level-search.js";

/** Enough pivots in a front to repay copying it. */
const GROUP_SIZE = 96;

/** Eliminates from one end of the graph to the other, in the reverse of a breadth-first search. */
export function bandOrder(graph: Graph, excluded?: Uint8Array): Ordering {
  const search = new LevelSearch(graph, excluded);
  const states = search.remainingStates();
  const { queue, levelStart } = search;
  const linksAhead = new Int32Array(graph.size);
  for (const { root, start } of search.survey(states, 0, states.length)) {
    search.forget();
    search.spread(root, start);
    // Within a level, the states most tied to the next one belong nearest to it.
    for (let level = 1; level < search.levels - 1; level++) {
      const members = queue.subarray(levelStart[level], levelStart[level + 1]);
      search.markLevel(level + 1);
      for (const state of members) linksAhead[state] = search.markedNeighbours(state);
      members.sort((first, second) => linksAhead[first] - linksAhead[second]);
    }
  }
  const groups = Math.ceil(states.length / GROUP_SIZE);
  return {
    order: queue.subarray(0, states.length).reverse(),
    groupStart: new Int32Array(groups + 1).map((_, group) => Math.min(group * GROUP_SIZE, states.length)),
    childCounts: new Int32Array(groups).fill(1, 1),
  };
}
