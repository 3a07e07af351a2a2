import type { Graph } from "./graph.js";
import { LevelSearch } from "./level-search.js";

/** Parts this small are eliminated whole: cutting them would cost more than it saves. */
const LEAF_SIZE = 12;
/** Parts above this share of the graph decide most of the cost, and are worth a second search for a root. */
const SURVEYED_SHARE = 1 / 8;

/** An elimination order, cut into groups. Each group directly follows the subtrees of its children. */
export interface Ordering {
  order: Int32Array;
  /** Group g is order[groupStart[g]] up to order[groupStart[g + 1]]. */
  groupStart: Int32Array;
  childCounts: Int32Array;
}

/** A range of the order that is still to be cut, and the state to search it from. */
interface Part {
  start: number;
  end: number;
  root: number;
  parent: number;
}

/**
 * Nested dissection without coordinates: search breadth first from an outlying state, remove the level that
 * cuts best, and repeat on each side. Excluded states are left out of the order.
 */
export function dissect(graph: Graph, excluded?: Uint8Array): Ordering {
  return new Dissector(new LevelSearch(graph, excluded)).run();
}

class Dissector {
  private readonly order: Int32Array;
  private readonly parts: Part[] = [];
  // Groups are found parents first, from the end of the order backwards.
  private readonly groupStart: number[] = [];
  private readonly childCounts: number[] = [];

  constructor(private readonly search: LevelSearch) {
    this.order = search.remainingStates();
  }

  run(): Ordering {
    const { order, parts, search } = this;
    this.survey(0, order.length, -1);
    for (let part = parts.pop(); part; part = parts.pop()) {
      const { start, end, root, parent } = part;
      search.forget();
      if (end - start <= LEAF_SIZE) this.addGroup(start, parent);
      else if (search.spread(root, start) < end) this.survey(start, end, parent);
      else if (search.levels < 3) this.addGroup(start, parent);
      else this.cut(part);
    }
    return {
      order,
      groupStart: new Int32Array([order.length].concat(this.groupStart)).reverse(),
      childCounts: new Int32Array(this.childCounts).reverse(),
    };
  }

  private addGroup(start: number, parent: number): number {
    if (parent >= 0) this.childCounts[parent]++;
    this.childCounts.push(0);
    return this.groupStart.push(start) - 1;
  }

  private survey(start: number, end: number, parent: number): void {
    for (const part of this.search.survey(this.order, start, end)) {
      this.parts.push({ start: part.start, end: part.end, root: part.root, parent });
    }
  }

  /** The inner level with the fewest states for each pair that it separates. */
  private bestLevel(): number {
    const { levelStart, levels } = this.search;
    let best = 1;
    let leastCost = Infinity;
    for (let level = 1; level < levels - 1; level++) {
      const before = levelStart[level] - levelStart[0];
      const after = levelStart[levels] - levelStart[level + 1];
      const cost = (levelStart[level + 1] - levelStart[level]) / (before * after);
      if (cost >= leastCost) continue;
      best = level;
      leastCost = cost;
    }
    return best;
  }

  /** Rewrites the part just searched as its near side, its far side, and the separator. Returns the near side's size. */
  private partition(start: number, end: number, level: number): number {
    const { order, search } = this;
    const { queue, levelStart } = search;
    const far = levelStart[level + 1];
    search.markLevel(level + 1);
    order.set(queue.subarray(start, levelStart[level]), start);
    let nearEnd = levelStart[level];
    let farEnd = end;
    for (let index = nearEnd; index < far; index++) {
      const state = queue[index];
      if (search.markedNeighbours(state) > 0) {
        search.remove(state);
        order[--farEnd] = state;
      } else order[nearEnd++] = state;
    }
    order.set(queue.subarray(far, end), nearEnd);
    return nearEnd - start;
  }

  private cut({ start, end, parent }: Part): void {
    const { order, parts } = this;
    const { queue, levelStart } = this.search;
    const level = this.bestLevel();
    const far = levelStart[level + 1];
    const nearEnd = start + this.partition(start, end, level);
    const farEnd = nearEnd + end - far;
    const group = this.addGroup(farEnd, parent);
    if (end - start > SURVEYED_SHARE * order.length) {
      this.survey(start, farEnd, group);
      return;
    }
    // A level starts beside one end of the separator, which is a corner of its side.
    parts.push({ start, end: nearEnd, root: queue[levelStart[level - 1]], parent: group });
    parts.push({ start: nearEnd, end: farEnd, root: queue[far], parent: group });
  }
}
