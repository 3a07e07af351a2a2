import { WasmKernel } from "../../core/wasm.js";
import { wasmBase64 } from "../../generated/fronts.js";
import { ENTRY_BYTES, mostEntries, writeFrontEntries } from "./front-entries.js";
import type { Plan } from "./plan.js";
import { leavingRates, type SparseChain } from "./sparse-chain.js";
import { largestMagnitude } from "./vectors.js";

/**
 * The kernel drops rates below 1e-301, which moves a solution by about that much times the longest mean time
 * to absorption. Solutions up to this size, and down to its inverse times that time, keep all their digits.
 */
export const TRUSTED_RANGE = 1e280;

interface FrontKernel {
  workspaceBytes(largestFront: number): number;
  useWorkspace(workspace: number, largestFront: number, slots: number): void;
  openFront(members: number, size: number, entries: number, entryCount: number): void;
  addRemainder(remainder: number, boundary: number, count: number): void;
  eliminateFrom(first: number, pivots: number): number;
  closeFront(members: number, pivots: number, totals: number, remainder: number): void;
  storeBothFactors(pivots: number, lower: number, upper: number): void;
  storeSymmetricFactor(pivots: number, factor: number): void;
  sweepForward(vector: number, members: number, size: number, pivots: number, factor: number): void;
  sweepBack(vector: number, members: number, size: number, pivots: number, factorEnd: number): void;
}

/**
 * Triangular factors of I − P on the states that are not absorbing, found without one subtraction. Every such
 * state must be able to reach an absorbing one or be killed. Solutions are zero on absorbing states.
 */
export class Factor {
  private readonly kernel = new WasmKernel<FrontKernel>(wasmBase64);
  private readonly members: number;
  private readonly lower: number;
  private readonly upper: number;
  private readonly vector: Float64Array;
  /** Each state's mean time, from a visit, until it next reaches a state eliminated later. */
  private readonly sojourns: Float64Array;

  constructor(
    chain: SparseChain,
    private readonly plan: Plan,
  ) {
    const { kernel } = this;
    const { size } = chain;
    const factorBytes = 8 * plan.factorStart[plan.pivotCounts.length];
    const workspace = kernel.allocate(kernel.exports.workspaceBytes(plan.largestFront));
    kernel.exports.useWorkspace(workspace, plan.largestFront, kernel.allocate(4 * (size + 1)));
    this.members = kernel.allocate(plan.members.byteLength);
    this.lower = kernel.allocate(factorBytes);
    this.upper = plan.symmetric ? this.lower : kernel.allocate(factorBytes);
    const vector = kernel.allocate(8 * size);
    const stack = kernel.allocate(8 * plan.mostWaiting);
    const entries = kernel.allocate(ENTRY_BYTES * mostEntries(chain));

    this.vector = new Float64Array(kernel.buffer, vector, size);
    new Int32Array(kernel.buffer, this.members).set(plan.members);
    const scale = 2 ** (1000 - Math.ceil(Math.log2(Math.max(largestMagnitude(leavingRates(chain)), 1))));
    const entryWords = new Int32Array(kernel.buffer, entries, (ENTRY_BYTES / 4) * mostEntries(chain));
    this.eliminate(entries, writeFrontEntries(chain, plan, scale, entryWords), stack);
    const fronts = plan.pivotCounts.length;
    this.sojourns = this.vector.map((total, state) => (plan.frontOf[state] < fronts ? scale / total : 0));
  }

  /** Overwrites `values` with the sum of them that the chain collects, from each state, before it stops. */
  solve(values: Float64Array): Float64Array {
    return this.sweep(values, this.lower, this.upper);
  }

  /** Overwrites `values`, a law to start from, with the mean number of visits to each state. */
  solveTransposed(values: Float64Array): Float64Array {
    return this.sweep(values, this.upper, this.lower);
  }

  /** Leaves each pivot's total rate in `vector`. */
  private eliminate(entries: number, entryStart: Int32Array, stack: number): void {
    const { memberStart, pivotCounts, childCounts, factorStart, symmetric } = this.plan;
    const { exports } = this.kernel;
    const waiting: number[] = [];
    const boundaryOf = (front: number): number => this.sizeOf(front) - pivotCounts[front];
    const remainderBytes = (front: number): number => 8 * boundaryOf(front) * (boundaryOf(front) + 1);
    let top = stack;
    for (let front = 0; front < pivotCounts.length; front++) {
      const members = this.members + 4 * memberStart[front];
      const entryCount = entryStart[front + 1] - entryStart[front];
      exports.openFront(members, this.sizeOf(front), entries + ENTRY_BYTES * entryStart[front], entryCount);
      for (let remaining = childCounts[front]; remaining > 0; remaining--) {
        const child = waiting.pop() as number;
        top -= remainderBytes(child);
        exports.addRemainder(
          top,
          this.members + 4 * (memberStart[child] + pivotCounts[child]),
          boundaryOf(child),
        );
      }
      for (let done = 0; done < pivotCounts[front]; ) done = exports.eliminateFrom(done, pivotCounts[front]);
      exports.closeFront(members, pivotCounts[front], this.vector.byteOffset, top);
      top += remainderBytes(front);
      waiting.push(front);
      const offset = 8 * factorStart[front];
      if (symmetric) exports.storeSymmetricFactor(pivotCounts[front], this.lower + offset);
      else exports.storeBothFactors(pivotCounts[front], this.lower + offset, this.upper + offset);
    }
  }

  private sweep(values: Float64Array, forward: number, back: number): Float64Array {
    const { memberStart, pivotCounts, factorStart } = this.plan;
    const { sweepForward, sweepBack } = this.kernel.exports;
    const { vector, sojourns } = this;
    const address = vector.byteOffset;
    vector.set(values);
    for (let front = 0; front < pivotCounts.length; front++) {
      const members = this.members + 4 * memberStart[front];
      sweepForward(
        address,
        members,
        this.sizeOf(front),
        pivotCounts[front],
        forward + 8 * factorStart[front],
      );
    }
    for (let state = 0; state < vector.length; state++) vector[state] *= sojourns[state];
    for (let front = pivotCounts.length - 1; front >= 0; front--) {
      const members = this.members + 4 * memberStart[front];
      sweepBack(address, members, this.sizeOf(front), pivotCounts[front], back + 8 * factorStart[front + 1]);
    }
    values.set(vector);
    return values;
  }

  private sizeOf(front: number): number {
    return this.plan.memberStart[front + 1] - this.plan.memberStart[front] - 1;
  }
}
