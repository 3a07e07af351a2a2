import { InputError } from "../../core/input-error.js";
import { logAddExp, logSumExp } from "../../core/log-space.js";
import { withCommas } from "../../core/validate.js";
import { mostEntries, writeFrontEntries } from "./front-entries.js";
import type { Plan } from "./plan.js";
import type { SparseChain } from "./sparse-chain.js";

/** Arithmetic on logarithms is some two hundred times slower than the kernel's. */
const MOST_OPERATIONS = 1e9;

/** A dense block of log rates, with one column more than it has rows: the last is killing. */
interface Block {
  states: Int32Array;
  logRates: Float64Array;
}

/** The elimination of `Factor` carried out on logarithms, for answers beyond the range of a double. */
export class LogFactor {
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;
  private readonly logSojourns: Float64Array;

  constructor(
    chain: SparseChain,
    private readonly plan: Plan,
  ) {
    if (plan.operations > MOST_OPERATIONS) {
      throw new InputError(
        `the answer lies outside 1e-280 to 1e280, and solving ${withCommas(chain.size)} states in logarithms needs ` +
          `${plan.operations.toExponential(1)} operations; the limit is ${MOST_OPERATIONS.toExponential(0)}`,
      );
    }
    const fronts = plan.pivotCounts.length;
    this.lower = new Float64Array(plan.factorStart[fronts]);
    this.upper = new Float64Array(plan.factorStart[fronts]);
    this.logSojourns = new Float64Array(chain.size).fill(-Infinity);
    const entries = new Int32Array(4 * mostEntries(chain));
    const entryRates = new Float64Array(entries.buffer);
    const entryStart = writeFrontEntries(chain, plan, 1, entries);
    const slots = new Int32Array(chain.size + 1);
    const waiting: Block[] = [];
    for (let front = 0; front < fronts; front++) {
      const states = plan.members.subarray(plan.memberStart[front], plan.memberStart[front + 1]);
      const width = states.length;
      const logRates = new Float64Array((width - 1) * width).fill(-Infinity);
      const add = (from: number, to: number, logRate: number): void => {
        const cell = slots[from] * width + slots[to];
        logRates[cell] = logAddExp(logRates[cell], logRate);
      };
      for (let slot = 0; slot < width; slot++) slots[states[slot]] = slot;
      for (let entry = entryStart[front]; entry < entryStart[front + 1]; entry++) {
        add(entries[4 * entry], entries[4 * entry + 1], Math.log(entryRates[2 * entry + 1]));
      }
      for (const child of waiting.splice(waiting.length - plan.childCounts[front])) {
        const side = child.states.length;
        child.logRates.forEach((logRate, cell) => {
          add(child.states[Math.floor(cell / side)], child.states[cell % side], logRate);
        });
      }
      waiting.push(this.eliminate(front, { states, logRates }));
    }
  }

  /** As `Factor.solve`, on the logarithms of values that are not negative. */
  solve(logValues: Float64Array): Float64Array {
    return this.sweep(logValues, this.lower, this.upper);
  }

  solveTransposed(logValues: Float64Array): Float64Array {
    return this.sweep(logValues, this.upper, this.lower);
  }

  /** Returns the rates that remain among the boundary. */
  private eliminate(front: number, { states, logRates }: Block): Block {
    const width = states.length;
    const pivots = this.plan.pivotCounts[front];
    let stored = this.plan.factorStart[front];
    for (let pivot = 0; pivot < pivots; pivot++) {
      const pivotRow = logRates.subarray(pivot * width, (pivot + 1) * width);
      const logSojourn = -logSumExp(pivotRow.subarray(pivot + 1));
      this.logSojourns[states[pivot]] = logSojourn;
      for (let row = pivot + 1; row < width - 1; row++) {
        const logShare = logRates[row * width + pivot] + logSojourn;
        this.lower[stored] = logShare;
        this.upper[stored++] = pivotRow[row] + logSojourn;
        if (logShare === -Infinity) continue;
        for (let column = pivot + 1; column < width; column++) {
          const cell = row * width + column;
          logRates[cell] = logAddExp(logRates[cell], logShare + pivotRow[column]);
        }
      }
    }
    const remaining = logRates.subarray(pivots * width).filter((_, cell) => cell % width >= pivots);
    return { states: states.subarray(pivots), logRates: remaining };
  }

  private sweep(logValues: Float64Array, forward: Float64Array, back: Float64Array): Float64Array {
    const { members, memberStart, pivotCounts } = this.plan;
    let stored = 0;
    for (let front = 0; front < pivotCounts.length; front++) {
      for (let pivot = memberStart[front]; pivot < memberStart[front] + pivotCounts[front]; pivot++) {
        for (let later = pivot + 1; later < memberStart[front + 1] - 1; later++) {
          const state = members[later];
          logValues[state] = logAddExp(logValues[state], forward[stored++] + logValues[members[pivot]]);
        }
      }
    }
    for (let state = 0; state < logValues.length; state++) logValues[state] += this.logSojourns[state];
    for (let front = pivotCounts.length - 1; front >= 0; front--) {
      for (let pivot = memberStart[front] + pivotCounts[front] - 1; pivot >= memberStart[front]; pivot--) {
        const state = members[pivot];
        for (let later = memberStart[front + 1] - 2; later > pivot; later--) {
          logValues[state] = logAddExp(logValues[state], back[--stored] + logValues[members[later]]);
        }
      }
    }
    return logValues;
  }
}
