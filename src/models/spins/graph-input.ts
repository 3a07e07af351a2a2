import { InputError } from "../../core/input-error.js";
import { requireInteger, requireNumber, withCommas } from "../../core/validate.js";
import { MOST_EDGES, MOST_VERTICES } from "../../formats/edge-list.js";

export const LARGEST_WEIGHT = 1e15;

/** What `readGraph` returns, or the same written by hand. Vertices count from 0; repeated edges add up. */
export interface GraphInput {
  vertices: number;
  from: ArrayLike<number>;
  to: ArrayLike<number>;
  /** Default: all 1. */
  weights?: ArrayLike<number>;
  fields?: ArrayLike<number>;
  /** Default: the numbers from 1. */
  labels?: readonly string[];
}

function requireLength(name: string, column: ArrayLike<unknown> | undefined, length: number): void {
  if (column?.length !== length) {
    throw new InputError(`the graph's ${name} must have ${length} entries, not ${column?.length ?? "none"}`);
  }
}

export function requireWeights(name: string, column: ArrayLike<number>, length: number): void {
  requireLength(name, column, length);
  const label = `each of the graph's ${name}`;
  for (let index = 0; index < length; index++)
    requireNumber(label, column[index], -LARGEST_WEIGHT, LARGEST_WEIGHT);
}

export function requireGraph(graph: GraphInput | undefined): GraphInput {
  if (typeof graph?.from?.length !== "number") {
    throw new InputError("a graph is required, as { vertices, from, to } or as readGraph returns it");
  }
  const { from, to, weights, fields, labels } = graph;
  const vertices = requireInteger("the number of vertices", graph.vertices, 1, MOST_VERTICES);
  const edges = requireInteger("the number of edges", from.length, 0, MOST_EDGES);
  requireLength("to", to, edges);
  if (weights) requireWeights("weights", weights, edges);
  if (fields) requireWeights("fields", fields, vertices);
  if (labels) requireLength("labels", labels, vertices);
  for (let edge = 0; edge < edges; edge++) {
    requireInteger("an edge's end", from[edge], 0, vertices - 1);
    requireInteger("an edge's end", to[edge], 0, vertices - 1);
    if (from[edge] === to[edge]) throw new InputError(`edge ${edge} joins vertex ${from[edge]} to itself`);
  }
  return graph;
}

export function describeGraph({ vertices, from }: GraphInput): string {
  return `a graph of ${withCommas(vertices)} vertices and ${withCommas(from.length)} edges`;
}

/** One value for each vertex, keyed by its label. */
export function byLabel({ labels }: GraphInput, values: ArrayLike<number>): Record<string, number> {
  return Object.fromEntries(Array.from(values, (value, vertex) => [labels?.[vertex] ?? vertex + 1, value]));
}
