import { InputError } from "../core/input-error.js";
import { withCommas } from "../core/validate.js";
import { shown } from "./shown.js";

export const MOST_VERTICES = 16_000_000;
export const MOST_EDGES = 30_000_000;

/** An undirected graph with vertices counted from 0. Each edge appears once, and none is a loop. */
export interface Graph {
  /** The file's names for the vertices; undefined where it numbers them from 1. */
  labels: string[] | undefined;
  vertices: number;
  from: Int32Array;
  to: Int32Array;
  weights: Float64Array;
  /** Present if the file gives weights to loops, which stand for fields. */
  fields?: Float64Array;
}

/** What it means to list an edge again: the same edge, whose weight must agree, or one more term of a sum. */
export type Repeats = "agree" | "add";

function doubled<Column extends Int32Array | Float64Array>(column: Column): Column {
  const longer = new (column.constructor as new (length: number) => Column)(2 * column.length);
  longer.set(column);
  return longer;
}

/** Edges as a file lists them, repeats and loops included. */
export class EdgeList {
  length = 0;
  private from = new Int32Array(1024);
  private to = new Int32Array(1024);
  private lines = new Int32Array(1024);
  private weights = new Float64Array(1024);

  add(from: number, to: number, weight: number, line: number): void {
    if (this.length === MOST_EDGES) {
      throw new InputError(`line ${line}: a file may list at most ${withCommas(MOST_EDGES)} edges`);
    }
    if (this.length === this.from.length) {
      this.from = doubled(this.from);
      this.to = doubled(this.to);
      this.lines = doubled(this.lines);
      this.weights = doubled(this.weights);
    }
    this.from[this.length] = Math.min(from, to);
    this.to[this.length] = Math.max(from, to);
    this.lines[this.length] = line;
    this.weights[this.length++] = weight;
  }

  /** The ends and the line of an edge, if no other edge touches it. */
  ifIsolated(edge: number): { ends: number[]; line: number } | undefined {
    const { from, to, length } = this;
    const [start, end] = [from[edge], to[edge]];
    for (let other = 0; other < length; other++) {
      const touches =
        from[other] === start || from[other] === end || to[other] === start || to[other] === end;
      if (touches && other !== edge) return undefined;
    }
    return { ends: [start, end], line: this.lines[edge] };
  }

  /** A counting sort, so that edges from one vertex come together and keep the file's order. */
  private orderByFirstEnd(vertices: number): Int32Array {
    const { from, length } = this;
    const next = new Int32Array(vertices + 1);
    for (let edge = 0; edge < length; edge++) next[from[edge] + 1]++;
    for (let vertex = 0; vertex < vertices; vertex++) next[vertex + 1] += next[vertex];
    const order = new Int32Array(length);
    for (let edge = 0; edge < length; edge++) order[next[from[edge]]++] = edge;
    return order;
  }

  private conflict(first: number, second: number, labels: string[] | undefined): InputError {
    const { from, to, lines, weights } = this;
    const [start, end] = [from[first], to[first]].map((vertex) =>
      labels ? shown(labels[vertex]) : vertex + 1,
    );
    return new InputError(
      `lines ${lines[first]} and ${lines[second]} give (${start}, ${end}) two weights, ${weights[first]} and ${weights[second]}`,
    );
  }

  /** Merges repeats and turns loops into fields. The list is spent afterwards. */
  toGraph(vertices: number, labels: string[] | undefined, repeats: Repeats = "agree"): Graph {
    const { from, to, weights, length } = this;
    const MERGED = -1;
    const firstEdgeTo = new Int32Array(vertices).fill(-1);
    const order = this.orderByFirstEnd(vertices);
    for (let place = 0; place < length; place++) {
      const edge = order[place];
      const first = firstEdgeTo[to[edge]];
      if (first < 0 || from[first] !== from[edge]) {
        firstEdgeTo[to[edge]] = edge;
        continue;
      }
      if (repeats === "add") weights[first] += weights[edge];
      else if (weights[first] !== weights[edge]) throw this.conflict(first, edge, labels);
      from[edge] = MERGED;
    }

    let fields: Float64Array | undefined;
    let kept = 0;
    for (let edge = 0; edge < length; edge++) {
      if (from[edge] === to[edge]) {
        fields ??= new Float64Array(vertices);
        fields[from[edge]] = weights[edge];
      } else if (from[edge] !== MERGED) {
        from[kept] = from[edge];
        to[kept] = to[edge];
        weights[kept++] = weights[edge];
      }
    }
    const edges = { from: from.slice(0, kept), to: to.slice(0, kept), weights: weights.slice(0, kept) };
    return { labels, vertices, ...edges, ...(fields && { fields }) };
  }
}
