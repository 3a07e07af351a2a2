/** Directed edges in compressed rows. */
export interface Graph {
  readonly size: number;
  readonly rowStart: Int32Array;
  readonly columns: Int32Array;
}

/** Turns every edge round. If given, `origins` receives the old index of each new edge. */
export function reversed({ size, rowStart, columns }: Graph, origins?: Int32Array): Graph {
  const count = rowStart[size];
  const starts = new Int32Array(size + 1);
  const sources = new Int32Array(count);
  for (let entry = 0; entry < count; entry++) starts[columns[entry] + 1]++;
  for (let state = 0; state < size; state++) starts[state + 1] += starts[state];
  const next = starts.slice();
  for (let state = 0; state < size; state++) {
    for (let entry = rowStart[state], end = rowStart[state + 1]; entry < end; entry++) {
      const slot = next[columns[entry]]++;
      sources[slot] = state;
      if (origins) origins[slot] = entry;
    }
  }
  return { size, rowStart: starts, columns: sources };
}

/** Whether every move has a reverse, for a graph and its transpose. */
function haveSameEdges(graph: Graph, other: Graph): boolean {
  const lastRow = new Int32Array(graph.size).fill(-1);
  for (let state = 0; state < graph.size; state++) {
    const start = graph.rowStart[state];
    const end = graph.rowStart[state + 1];
    if (other.rowStart[state + 1] !== end) return false;
    for (let entry = start; entry < end; entry++) lastRow[graph.columns[entry]] = state;
    for (let entry = start; entry < end; entry++) if (lastRow[other.columns[entry]] !== state) return false;
  }
  return true;
}

/** Joins two states wherever the chain moves between them in either direction. A pair may be listed twice. */
export function undirectedGraph(graph: Graph): Graph {
  const { size } = graph;
  const incoming = reversed(graph);
  if (haveSameEdges(graph, incoming)) return { size, rowStart: graph.rowStart, columns: graph.columns };
  const rowStart = graph.rowStart.map((start, state) => start + incoming.rowStart[state]);
  const columns = new Int32Array(rowStart[size]);
  for (let state = 0, count = 0; state < size; state++) {
    for (const direction of [graph, incoming]) {
      for (let entry = direction.rowStart[state]; entry < direction.rowStart[state + 1]; entry++) {
        columns[count++] = direction.columns[entry];
      }
    }
  }
  return { size, rowStart, columns };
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
