import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import { requireKnownKeys, requireNumber, withCommas } from "../core/validate.js";
import { Bonds } from "./spins/bonds.js";
import { type GraphInput, LARGEST_WEIGHT, requireGraph, requireWeights } from "./spins/graph-input.js";
import { spinModel } from "./spins/model.js";
import { shareOfOnes } from "./spins/observables.js";
import { SpinSystem, type Spins } from "./spins/spins.js";

/** The energy offset + Σ linear[i] x[i] + Σ weights[e] x[from[e]] x[to[e]] of bits x, as `readQubo` returns it. */
export interface QuboProblem extends Omit<GraphInput, "fields"> {
  linear?: ArrayLike<number>;
  offset?: number;
  /** The value to report is minus the energy. */
  maximises?: boolean;
  /** How its file was read. */
  dialect?: string;
}

export interface QuboOptions {
  problem: QuboProblem;
}

function energyOf(
  { vertices, from, to, weights, linear, offset = 0 }: QuboProblem,
  bits: ArrayLike<number>,
): number {
  let energy = offset;
  for (let bit = 0; bit < vertices; bit++) energy += bits[bit] * (linear?.[bit] ?? 0);
  for (let term = 0; term < from.length; term++)
    energy += bits[from[term]] * bits[to[term]] * (weights?.[term] ?? 1);
  return energy;
}

/** A bit is its own colour, so x = 1 − δ(x, ghost) and x x′ = (x + x′ − 1 + δ(x, x′)) / 2. */
function bondsOf({ vertices, from, to, weights, linear, offset = 0 }: QuboProblem): Bonds {
  const fields = linear ? Float64Array.from(linear) : new Float64Array(vertices);
  let constant = fields.reduce((sum, field) => sum + field, offset);
  const halfWeight = (term: number): number => (weights?.[term] ?? 1) / 2;
  for (let term = 0; term < from.length; term++) {
    fields[from[term]] += halfWeight(term);
    fields[to[term]] += halfWeight(term);
    constant += halfWeight(term);
  }
  return new Bonds(
    vertices,
    (visit) => {
      for (let term = 0; term < from.length; term++) visit(from[term], to[term], -halfWeight(term));
      for (let bit = 0; bit < vertices; bit++) visit(bit, vertices, fields[bit]);
    },
    { constant },
  );
}

/** Biq Mac's files look like MQLib's and have the opposite sense, so the output says which was assumed. */
function readAs({ dialect }: QuboProblem): string {
  if (dialect === "mqlib") return ", read as mqlib (for Biq Mac's files, give --dialect biqmac)";
  return dialect ? `, read as ${dialect}` : "";
}

/** A quadratic function of bits, as an energy. */
export function qubo(options: QuboOptions): Model<Spins> {
  requireKnownKeys(options, ["problem"]);
  const { problem } = options;
  if (!problem) throw new InputError("qubo needs a problem, or --file on the command line");
  const { vertices, from } = requireGraph(problem);
  if (problem.linear) requireWeights("linear terms", problem.linear, vertices);
  requireNumber("offset", problem.offset ?? 0, -LARGEST_WEIGHT, LARGEST_WEIGHT);

  const system = new SpinSystem(2, bondsOf(problem));
  const valueAt = (energy: number): number => (problem.maximises ? 0 - energy : energy);
  const model = spinModel(
    system,
    { graph: problem },
    {
      recipe: { kind: "qubo", problem },
      parameters: {
        kind: "qubo",
        variables: vertices,
        couplers: from.length,
        maximises: problem.maximises === true,
        dialect: problem.dialect,
      },
      description: `a QUBO of ${withCommas(vertices)} variables and ${withCommas(from.length)} couplers, ${problem.maximises ? "maximised" : "minimised"}${readAs(problem)}`,
      order: shareOfOnes(system),
      siteValue: (bit) => bit,
    },
  );
  return {
    ...model,
    derived: { value: ({ energy }) => valueAt(energy), ...model.derived },
    describeBest: (state) => ({ value: valueAt(energyOf(problem, state)), ...model.describeBest?.(state) }),
  };
}
