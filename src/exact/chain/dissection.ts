import type { Graph } from "./graph.js";

/** Parts this small are eliminated whole: cutting them would cost more than it saves. */
const LEAF_SIZE = 12;
/** Parts above this share of the graph decide most of the cost, and are worth a second search for a root. */
const SURVEYED_SHARE = 1 / 8;
const REMOVED = 2 ** 30;

/** An elimination order, cut into groups. Each group directly follows the subtrees of its children. */
export interface Dissection {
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
export function dissect(graph: Graph, excluded?: Uint8Array): Dissection {
  return new Dissector(graph, excluded).run();
}

class Dissector {
  private readonly order: Int32Array;
  private readonly queue: Int32Array;
  /** The last search that met each state. Removed states look met to every search, and so fence it in. */
  private readonly metBy: Int32Array;
  private readonly levelStart: Int32Array;
  private readonly parts: Part[] = [];
  // Groups are found parents first, from the end of the order backwards.
  private readonly groupStart: number[] = [];
  private readonly childCounts: number[] = [];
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
    this.survey(0, order.length, -1);
    for (let part = parts.pop(); part; part = parts.pop()) {
      const { start, end, root, parent } = part;
      this.search++;
      if (end - start <= LEAF_SIZE) this.addGroup(start, parent);
      else if (this.spread(root, start) < end) this.survey(start, end, parent);
      else if (this.levels < 3) this.addGroup(start, parent);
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

  /** Sorts a range into connected parts, each rooted as far as can be from its first state. */
  private survey(start: number, end: number, parent: number): void {
    const { order, queue, metBy } = this;
    const search = ++this.search;
    for (let index = start, filled = start; filled < end; index++) {
      if (metBy[order[index]] >= search) continue;
      const partEnd = this.spread(order[index], filled);
      this.parts.push({ start: filled, end: partEnd, root: queue[partEnd - 1], parent });
      filled = partEnd;
    }
    order.set(queue.subarray(start, end), start);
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

  /** Rewrites the part just searched as its near side, its far side, and the separator between them. */
  private cut({ start, end, parent }: Part): void {
    const { order, queue, metBy, levelStart, parts } = this;
    const level = this.bestLevel();
    const far = levelStart[level + 1];
    const nextLevel = ++this.search;
    for (let index = far; index < levelStart[level + 2]; index++) metBy[queue[index]] = nextLevel;
    let nearEnd = start;
    let farEnd = end;
    for (let index = start; index < far; index++) {
      const state = queue[index];
      if (index >= levelStart[level] && this.touches(state, nextLevel)) {
        metBy[state] = REMOVED;
        order[--farEnd] = state;
      } else order[nearEnd++] = state;
    }
    for (let index = far; index < end; index++) order[nearEnd + index - far] = queue[index];
    const group = this.addGroup(farEnd, parent);
    if (end - start > SURVEYED_SHARE * order.length) {
      this.survey(start, farEnd, group);
      return;
    }
    // A level starts beside one end of the separator, which is a corner of its side.
    parts.push({ start, end: nearEnd, root: queue[levelStart[level - 1]], parent: group });
    parts.push({ start: nearEnd, end: farEnd, root: queue[far], parent: group });
  }

  private touches(state: number, search: number): boolean {
    const { rowStart, columns } = this.graph;
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      if (this.metBy[columns[entry]] === search) return true;
    }
    return false;
  }
}
