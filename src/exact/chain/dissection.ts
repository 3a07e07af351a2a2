import type { Graph } from "./graph.js";

/** Parts this small are eliminated whole: cutting them would cost more than it saves. */
const LEAF_SIZE = 12;
const REMOVED = 2 ** 30;

/** An elimination order, cut into groups. Each group directly follows the subtrees of its children. */
export interface Dissection {
  order: Int32Array;
  /** Group g is order[groupStart[g]] up to order[groupStart[g + 1]]. */
  groupStart: Int32Array;
  childCounts: Int32Array;
}

/**
 * Nested dissection without coordinates: search breadth first from a far state, remove the level that cuts
 * best, and repeat on each connected part that is left. Excluded states are left out of the order.
 */
export function dissect(graph: Graph, excluded?: Uint8Array): Dissection {
  return new Dissector(graph, excluded).run();
}

class Dissector {
  private readonly order: Int32Array;
  private readonly queue: Int32Array;
  /** The last search that met each state. Removed states look met to every search, and so fence it in. */
  private readonly metBy: Int32Array;
  private readonly levelStart: Int32Array;
  /** Connected ranges of `order` that are still to be cut, as pairs of start and end. */
  private readonly parts: number[] = [];
  private search = 0;
  private levels = 0;

  constructor(
    private readonly graph: Graph,
    excluded?: Uint8Array,
  ) {
    this.metBy = new Int32Array(graph.size);
    this.queue = new Int32Array(graph.size);
    this.levelStart = new Int32Array(graph.size + 1);
    let count = 0;
    for (let state = 0; state < graph.size; state++) {
      if (excluded?.[state]) this.metBy[state] = REMOVED;
      else this.queue[count++] = state;
    }
    this.order = this.queue.slice(0, count);
  }

  run(): Dissection {
    const { order, parts } = this;
    const groupStart = [order.length];
    const childCounts: number[] = [];
    this.findParts(0, order.length);
    while (parts.length > 0) {
      const end = parts.pop() as number;
      const start = parts.pop() as number;
      const separatorStart = end - start > LEAF_SIZE ? this.separate(start, end) : start;
      groupStart.push(separatorStart);
      childCounts.push(this.findParts(start, separatorStart));
    }
    return {
      order,
      groupStart: new Int32Array(groupStart).reverse(),
      childCounts: new Int32Array(childCounts).reverse(),
    };
  }

  /** Sorts a range into connected parts, each ending in a state far from its first. Returns how many. */
  private findParts(start: number, end: number): number {
    const { order, queue, metBy, parts } = this;
    const search = ++this.search;
    let count = 0;
    for (let index = start, filled = start; filled < end; index++) {
      if (metBy[order[index]] >= search) continue;
      const partEnd = this.spread(order[index], filled);
      parts.push(filled, partEnd);
      filled = partEnd;
      count++;
    }
    for (let index = start; index < end; index++) order[index] = queue[index];
    return count;
  }

  /** Writes the states around `root` into the queue from `start` on, level by level. Returns their end. */
  private spread(root: number, start: number): number {
    const { queue, metBy, levelStart, search } = this;
    const { rowStart, columns } = this.graph;
    let tail = start;
    let levels = 0;
    queue[tail++] = root;
    metBy[root] = search;
    for (let head = start; head < tail; ) {
      levelStart[levels++] = head;
      for (const levelEnd = tail; head < levelEnd; head++) {
        const state = queue[head];
        for (let entry = rowStart[state], rowEnd = rowStart[state + 1]; entry < rowEnd; entry++) {
          const neighbour = columns[entry];
          if (metBy[neighbour] >= search) continue;
          metBy[neighbour] = search;
          queue[tail++] = neighbour;
        }
      }
    }
    levelStart[levels] = tail;
    this.levels = levels;
    return tail;
  }

  /** The inner level with the fewest states for each pair that it separates. */
  private bestLevel(): number {
    const { levelStart, levels } = this;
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

  /** Moves a separator to the end of a connected range, removes it from the graph, and returns its start. */
  private separate(start: number, end: number): number {
    const { order, queue, metBy, levelStart } = this;
    this.search++;
    this.spread(order[end - 1], start);
    if (this.levels < 3) return start;
    const level = this.bestLevel();
    const beyond = ++this.search;
    for (let index = levelStart[level + 1]; index < levelStart[level + 2]; index++)
      metBy[queue[index]] = beyond;
    let separatorStart = end;
    for (let index = levelStart[level]; index < levelStart[level + 1]; index++) {
      const state = queue[index];
      if (!this.touches(state, beyond)) continue;
      metBy[state] = REMOVED;
      order[--separatorStart] = state;
    }
    for (let index = start, kept = start; index < end; index++) {
      if (metBy[queue[index]] !== REMOVED) order[kept++] = queue[index];
    }
    return separatorStart;
  }

  private touches(state: number, search: number): boolean {
    const { rowStart, columns } = this.graph;
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      if (this.metBy[columns[entry]] === search) return true;
    }
    return false;
  }
}
