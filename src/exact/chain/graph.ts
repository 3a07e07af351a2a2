import { type SparseChain, transpose } from "./sparse-chain.js";

export type Graph = Pick<SparseChain, "size" | "rowStart" | "columns">;

/** Joins two states wherever the chain moves between them in either direction. */
export function undirectedGraph(chain: SparseChain): Graph {
  const { size } = chain;
  const directions = [chain, transpose(chain)];
  const rowStart = new Int32Array(size + 1);
  const columns = new Int32Array(2 * chain.rowStart[size]);
  const lastRow = new Int32Array(size).fill(-1);
  let count = 0;
  for (let state = 0; state < size; state++) {
    for (const direction of directions) {
      for (let entry = direction.rowStart[state]; entry < direction.rowStart[state + 1]; entry++) {
        const neighbour = direction.columns[entry];
        if (lastRow[neighbour] !== state) columns[count++] = neighbour;
        lastRow[neighbour] = state;
      }
    }
    rowStart[state + 1] = count;
  }
  return { size, rowStart, columns: columns.subarray(0, count) };
}

/** Flags the sources, and every state that a path from them reaches without entering a blocked one. */
export function reachable(
  { size, rowStart, columns }: Graph,
  sources: Uint8Array,
  blocked?: Uint8Array,
): Uint8Array {
  const reached = sources.slice();
  const pending: number[] = [];
  for (let state = 0; state < size; state++) if (sources[state]) pending.push(state);
  for (let state = pending.pop(); state !== undefined; state = pending.pop()) {
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      const neighbour = columns[entry];
      if (reached[neighbour] || blocked?.[neighbour]) continue;
      reached[neighbour] = 1;
      pending.push(neighbour);
    }
  }
  return reached;
}

/** One flag for each of `size` states, set for those listed. */
export function flagStates(size: number, states: Iterable<number>): Uint8Array {
  const flags = new Uint8Array(size);
  for (const state of states) flags[state] = 1;
  return flags;
}
