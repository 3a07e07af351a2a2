import type { Ordering } from "./dissection.js";
import type { Graph } from "./graph.js";

/** The shape and cost of an elimination: its dense fronts, children before parents. */
export interface Fronts {
  /** Front by front: the pivots, the boundary, then the number of states, which stands for being killed. */
  members: Int32Array;
  memberStart: Int32Array;
  pivotCounts: Int32Array;
  childCounts: Int32Array;
  /** Where each front's share of a triangular factor starts. */
  factorStart: Float64Array;
  /** The front that eliminates each state; the number of fronts for one left out of the order. */
  frontOf: Int32Array;
  largestFront: number;
  /** The most rates that ever wait for their parent fronts. */
  mostWaiting: number;
  operations: number;
}

/** Lists the members of one front after another, each state once a front. */
class MemberList {
  members: Int32Array;
  count = 0;
  /** The last front that each state joined, counted from 1. */
  private readonly joined: Int32Array;
  private front = 0;

  constructor(private readonly frontOf: Int32Array) {
    this.members = new Int32Array(8 * frontOf.length + 1);
    this.joined = new Int32Array(frontOf.length);
  }

  /** Adds those of the states that this front or a later one, short of `fronts`, eliminates. */
  join(states: Int32Array, start: number, end: number, fronts: number): void {
    const { members, joined, frontOf, front } = this;
    for (let index = start; index < end; index++) {
      const state = states[index];
      if (joined[state] > front || frontOf[state] < front || frontOf[state] === fronts) continue;
      joined[state] = front + 1;
      members[this.count++] = state;
    }
  }

  endFront(): void {
    const { members, frontOf } = this;
    members[this.count++] = frontOf.length;
    this.front++;
    if (this.count + frontOf.length < members.length) return;
    this.members = new Int32Array(2 * members.length);
    this.members.set(members);
  }
}

/** Finds the fronts of an ordering. Stops early, with incomplete fronts, once they cost over `mostOperations`. */
export function findFronts(graph: Graph, ordering: Ordering, mostOperations: number): Fronts {
  const { size, rowStart, columns } = graph;
  const { order, groupStart, childCounts } = ordering;
  const fronts = childCounts.length;
  const memberStart = new Int32Array(fronts + 1);
  const factorStart = new Float64Array(fronts + 1);
  const pivotCounts = childCounts.map((_, front) => groupStart[front + 1] - groupStart[front]);
  const frontOf = new Int32Array(size).fill(fronts);
  for (let front = 0; front < fronts; front++) {
    for (let index = groupStart[front]; index < groupStart[front + 1]; index++) frontOf[order[index]] = front;
  }

  const list = new MemberList(frontOf);
  const waiting: number[] = [];
  let [waitingRates, mostWaiting, largestFront, operations] = [0, 0, 0, 0];
  for (let front = 0; front < fronts && operations <= mostOperations; front++) {
    list.join(order, groupStart[front], groupStart[front + 1], fronts);
    for (let remaining = childCounts[front]; remaining > 0; remaining--) {
      const child = waiting.pop() as number;
      const start = memberStart[child] + pivotCounts[child];
      const end = memberStart[child + 1] - 1;
      list.join(list.members, start, end, fronts);
      waitingRates -= (end - start) * (end - start + 1);
    }
    for (let index = groupStart[front]; index < groupStart[front + 1]; index++) {
      list.join(columns, rowStart[order[index]], rowStart[order[index] + 1], fronts);
    }
    const side = list.count - memberStart[front];
    const pivots = pivotCounts[front];
    const boundary = side - pivots;
    list.endFront();
    memberStart[front + 1] = list.count;
    factorStart[front + 1] = factorStart[front] + pivots * (boundary + (pivots - 1) / 2);
    waiting.push(front);
    waitingRates += boundary * (boundary + 1);
    mostWaiting = Math.max(mostWaiting, waitingRates);
    largestFront = Math.max(largestFront, side);
    // Each pivot multiplies and adds once for every pair of later members.
    operations += (2 / 3) * (side * side * side - boundary * boundary * boundary);
  }
  const members = list.members.subarray(0, list.count);
  return {
    members,
    memberStart,
    pivotCounts,
    childCounts,
    factorStart,
    frontOf,
    largestFront,
    mostWaiting,
    operations,
  };
}
