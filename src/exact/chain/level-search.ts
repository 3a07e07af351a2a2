import type { Graph } from "./graph.js";

const REMOVED = 2 ** 30;

/** Repeated breadth-first searches of an undirected graph from which states are gradually removed. */
export class LevelSearch {
  /** The states met, level by level. */
  readonly queue: Int32Array;
  /** Where each level of the last search starts in the queue, and where the last one ends. */
  readonly levelStart: Int32Array;
  levels = 0;
  /** The last round that met each state. Removed states look met in every round, and so fence searches in. */
  private readonly metIn: Int32Array;
  private round = 1;

  constructor(
    private readonly graph: Graph,
    excluded?: Uint8Array,
  ) {
    this.queue = new Int32Array(graph.size);
    this.levelStart = new Int32Array(graph.size + 1);
    this.metIn = new Int32Array(graph.size);
    for (let state = 0; state < graph.size; state++) if (excluded?.[state]) this.remove(state);
  }

  remainingStates(): Int32Array {
    const states = new Int32Array(this.graph.size);
    let count = 0;
    for (let state = 0; state < states.length; state++)
      if (this.metIn[state] !== REMOVED) states[count++] = state;
    return states.subarray(0, count);
  }

  remove(state: number): void {
    this.metIn[state] = REMOVED;
  }

  /** Lets searches meet every remaining state again. */
  forget(): void {
    this.round++;
  }

  /** Writes the unmet states around `root` into the queue from `start` on. Returns their end. */
  spread(root: number, start: number): number {
    const { queue, metIn, levelStart, round } = this;
    const { rowStart, columns } = this.graph;
    let tail = start;
    let levels = 0;
    queue[tail++] = root;
    metIn[root] = round;
    for (let head = start; head < tail; ) {
      levelStart[levels++] = head;
      for (const levelEnd = tail; head < levelEnd; head++) {
        const state = queue[head];
        for (let entry = rowStart[state], rowEnd = rowStart[state + 1]; entry < rowEnd; entry++) {
          const neighbour = columns[entry];
          if (metIn[neighbour] >= round) continue;
          metIn[neighbour] = round;
          queue[tail++] = neighbour;
        }
      }
    }
    levelStart[levels] = tail;
    this.levels = levels;
    return tail;
  }

  /** Sorts a range of `states` into connected parts, each rooted as far as can be from its first state. */
  survey(states: Int32Array, start: number, end: number): { start: number; end: number; root: number }[] {
    const parts = [];
    this.forget();
    for (let index = start, filled = start; filled < end; index++) {
      if (this.metIn[states[index]] >= this.round) continue;
      const partEnd = this.spread(states[index], filled);
      parts.push({ start: filled, end: partEnd, root: this.queue[partEnd - 1] });
      filled = partEnd;
    }
    states.set(this.queue.subarray(start, end), start);
    return parts;
  }

  /** Makes `markedNeighbours` count those in this level of the last search. */
  markLevel(level: number): void {
    const { queue, levelStart, metIn } = this;
    this.forget();
    for (let index = levelStart[level]; index < levelStart[level + 1]; index++)
      metIn[queue[index]] = this.round;
  }

  markedNeighbours(state: number): number {
    const { rowStart, columns } = this.graph;
    let count = 0;
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      if (this.metIn[columns[entry]] === this.round) count++;
    }
    return count;
  }
}
