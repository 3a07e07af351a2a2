import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import { requireKnownKeys } from "../core/validate.js";
import { sparseIsing } from "./ising.js";
import { printable } from "./spins/geometry.js";
import { describeGraph, type GraphInput, requireGraph } from "./spins/graph-input.js";
import type { Spins } from "./spins/spins.js";

export interface MaxcutOptions {
  graph: GraphInput;
}

/** Ising with J = −w, so that the energy is the total weight less twice the cut. */
export function maxcut(options: MaxcutOptions): Model<Spins> {
  requireKnownKeys(options, ["graph"]);
  if (!options.graph || "text" in options.graph)
    throw new InputError("maxcut needs a graph, or --file on the command line");
  // Fields stand for loops, which no cut crosses.
  const graph = { ...requireGraph(options.graph), fields: undefined };
  const model = sparseIsing({ graph, coupling: -1 });
  const weightWhere = (counts: (first: number, second: number) => boolean): number => {
    let sum = 0;
    for (let edge = 0; edge < graph.from.length; edge++) {
      if (counts(graph.from[edge], graph.to[edge])) sum += graph.weights?.[edge] ?? 1;
    }
    return sum;
  };
  const totalWeight = weightWhere(() => true);
  const recipe = { kind: "maxcut", graph };
  return {
    ...model,
    recipe,
    parameters: printable(recipe),
    description: `maximum cut of ${describeGraph(graph)}`,
    derived: { cut: ({ energy }) => (totalWeight - energy) / 2, ...model.derived },
    describeBest: (state) => ({
      cut: weightWhere((first, second) => state[first] !== state[second]),
      ...model.describeBest?.(state),
    }),
  };
}
