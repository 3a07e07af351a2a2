import type { Plan } from "./plan.js";
import type { SparseChain } from "./sparse-chain.js";

/** An entry is two 32-bit states, from and to, and then a double, the rate. */
export const ENTRY_BYTES = 16;

export function mostEntries({ size, rowStart, killing }: SparseChain): number {
  return rowStart[size] + (killing ? size : 0);
}

/**
 * Writes the chain's rates, times `scale`, grouped by the first front that needs them. Killing, and moves into
 * absorbing states, lead to state `chain.size`. Returns where each front's entries start.
 */
export function writeFrontEntries(
  chain: SparseChain,
  plan: Plan,
  scale: number,
  target: Int32Array,
): Int32Array {
  const { size, rowStart, columns, rates, killing } = chain;
  const { frontOf } = plan;
  const fronts = plan.pivotCounts.length;
  const targetRates = new Float64Array(target.buffer, target.byteOffset, target.length / 2);
  const cursor = new Int32Array(fronts + 1);
  for (let state = 0; state < size; state++) {
    const front = frontOf[state];
    if (front === fronts) continue;
    if (killing?.[state]) cursor[front]++;
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      cursor[Math.min(front, frontOf[columns[entry]])]++;
    }
  }
  // Each cursor starts at the end of its front's entries and retreats to their start.
  for (let front = 0; front < fronts; front++) cursor[front + 1] += cursor[front];
  const place = (front: number, from: number, to: number, rate: number): void => {
    const slot = --cursor[front];
    target[4 * slot] = from;
    target[4 * slot + 1] = to;
    targetRates[2 * slot + 1] = rate * scale;
  };
  for (let state = 0; state < size; state++) {
    const front = frontOf[state];
    if (front === fronts) continue;
    if (killing?.[state]) place(front, state, size, killing[state]);
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      const other = frontOf[columns[entry]];
      place(Math.min(front, other), state, other === fronts ? size : columns[entry], rates[entry]);
    }
  }
  return cursor;
}
