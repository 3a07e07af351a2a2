import { InputError } from "../../core/input-error.js";
import { withCommas } from "../../core/validate.js";
import { dissect } from "./dissection.js";
import { undirectedGraph } from "./graph.js";
import type { SparseChain } from "./sparse-chain.js";

/** WebAssembly addresses 4 GiB. */
export const MOST_BYTES = 3.5e9;
/** About two minutes of one core. */
export const MOST_OPERATIONS = 1e12;

export interface PlanOptions {
  /** Flags states where the chain stops. They are not eliminated, and moves into them count as killing. */
  absorbing?: Uint8Array;
  /** Keep one triangular factor, that of the symmetrised chain. Only for reversible chains. */
  symmetric?: boolean;
}

/** The shape and cost of an elimination: its dense fronts, children before parents. */
export interface Plan {
  symmetric: boolean;
  /** Front by front: the pivots, the boundary, then `chain.size`, which stands for being killed. */
  members: Int32Array;
  memberStart: Int32Array;
  pivotCounts: Int32Array;
  childCounts: Int32Array;
  /** Where each front's share of a triangular factor starts. */
  factorStart: Float64Array;
  /** The front that eliminates each state; the number of fronts for an absorbing one. */
  frontOf: Int32Array;
  largestFront: number;
  /** The most rates that ever wait for their parent fronts. */
  mostWaiting: number;
  operations: number;
  bytes: number;
}

function requireAffordable(size: number, { bytes, operations }: Plan): void {
  const refuse = (need: string, limit: string): never => {
    throw new InputError(
      `solving this chain of ${withCommas(size)} states needs over ${need}; the limit is ${limit}`,
    );
  };
  if (bytes > MOST_BYTES) refuse(`${(bytes / 1e9).toFixed(1)} GB`, `${MOST_BYTES / 1e9} GB`);
  if (operations > MOST_OPERATIONS) {
    refuse(`${operations.toExponential(1)} operations`, MOST_OPERATIONS.toExponential(0));
  }
}

/** Each pivot multiplies and adds once for every pair of later members. */
function frontOperations(size: number, boundary: number): number {
  return (2 / 3) * (size * size * size - boundary * boundary * boundary);
}

/** Orders the states and sizes every front, without arithmetic on rates. Refuses what would not fit. */
export function planElimination(
  chain: SparseChain,
  { absorbing, symmetric = false }: PlanOptions = {},
): Plan {
  const graph = undirectedGraph(chain);
  const { size, rowStart, columns } = graph;
  const { order, groupStart, childCounts } = dissect(graph, absorbing);
  const fronts = childCounts.length;
  const memberStart = new Int32Array(fronts + 1);
  const factorStart = new Float64Array(fronts + 1);
  const pivotCounts = childCounts.map((_, front) => groupStart[front + 1] - groupStart[front]);
  const frontOf = new Int32Array(size).fill(fronts);
  // The last front that each state joined. Eliminated and absorbing states never join another.
  const joined = absorbing
    ? new Int32Array(absorbing).map((flag) => (flag ? fronts : -1))
    : new Int32Array(size).fill(-1);
  const waiting: number[] = [];
  let members = new Int32Array(8 * size + 1);
  let [count, waitingRates, mostWaiting, largestFront, operations] = [0, 0, 0, 0, 0];

  const join = (states: Int32Array, start: number, end: number, front: number): void => {
    for (let index = start; index < end; index++) {
      const state = states[index];
      if (joined[state] >= front) continue;
      joined[state] = front;
      members[count++] = state;
    }
  };

  for (let front = 0; front < fronts && operations <= 1000 * MOST_OPERATIONS; front++) {
    if (count + size >= members.length) {
      const shorter = members;
      members = new Int32Array(2 * shorter.length);
      members.set(shorter);
    }
    join(order, groupStart[front], groupStart[front + 1], front);
    for (let remaining = childCounts[front]; remaining > 0; remaining--) {
      const child = waiting.pop() as number;
      const start = memberStart[child] + pivotCounts[child];
      const end = memberStart[child + 1] - 1;
      join(members, start, end, front);
      waitingRates -= (end - start) * (end - start + 1);
    }
    for (let index = groupStart[front]; index < groupStart[front + 1]; index++) {
      const pivot = order[index];
      join(columns, rowStart[pivot], rowStart[pivot + 1], front);
      joined[pivot] = fronts;
      frontOf[pivot] = front;
    }
    const pivots = pivotCounts[front];
    const boundary = count - memberStart[front] - pivots;
    members[count++] = size;
    memberStart[front + 1] = count;
    factorStart[front + 1] = factorStart[front] + pivots * (boundary + (pivots - 1) / 2);
    waiting.push(front);
    waitingRates += boundary * (boundary + 1);
    mostWaiting = Math.max(mostWaiting, waitingRates);
    largestFront = Math.max(largestFront, pivots + boundary);
    operations += frontOperations(pivots + boundary, boundary);
  }

  const doubles = (symmetric ? 1 : 2) * factorStart[fronts] + mostWaiting + largestFront ** 2;
  const bytes = 8 * doubles + 4 * count + 16 * chain.rowStart[size] + 36 * size;
  const shape = {
    members: members.subarray(0, count),
    memberStart,
    pivotCounts,
    childCounts,
    factorStart,
    frontOf,
  };
  const plan = { ...shape, symmetric, largestFront, mostWaiting, operations, bytes };
  requireAffordable(size, plan);
  return plan;
}
