import { InputError } from "../../core/input-error.js";
import { withCommas } from "../../core/validate.js";
import { bandOrder } from "./band-order.js";
import { dissect } from "./dissection.js";
import { type Fronts, findFronts } from "./fronts.js";
import { type Graph, undirectedGraph } from "./graph.js";

/** WebAssembly addresses 4 GiB. */
const MOST_BYTES = 3.5e9;
/** About two minutes of one core. */
const MOST_OPERATIONS = 1e12;
/** With more moves a state than this, separators are thick, and a plain band may be cheaper than dissection. */
const DENSE_DEGREE = 32;

/** Elimination does about this many operations in the time that a step of iteration spends on one entry. */
const ELIMINATION_SPEED = 20;
const LEAST_ITERATIONS = 500;

export interface PlanOptions {
  /** Flags states where the chain stops. They are not eliminated, and moves into them count as killing. */
  absorbing?: Uint8Array;
  /** Keep one triangular factor, that of the symmetrised chain. Only for reversible chains. */
  symmetric?: boolean;
}

export interface Plan extends Fronts {
  symmetric: boolean;
}

function cheapestFronts(graph: Graph, absorbing?: Uint8Array): Fronts {
  const dissected = findFronts(graph, dissect(graph, absorbing), 100 * MOST_OPERATIONS);
  if (graph.rowStart[graph.size] < DENSE_DEGREE * graph.size) return dissected;
  // Where many small parts share one large boundary, what they leave waiting would not fit.
  const rival = 8 * dissected.mostWaiting > MOST_BYTES ? MOST_OPERATIONS : dissected.operations;
  const banded = findFronts(graph, bandOrder(graph, absorbing), rival);
  // A band copies its fronts more often, so it has to win clearly.
  return banded.operations < 0.8 * rival ? banded : dissected;
}

/** Orders the states and sizes every front, without arithmetic on rates. */
export function draftPlan(chain: Graph, { absorbing, symmetric = false }: PlanOptions = {}): Plan {
  return { ...cheapestFronts(undirectedGraph(chain), absorbing), symmetric };
}

/** What a plan needs beyond the limits, if anything. */
function excessOf({ size, rowStart }: Graph, plan: Plan): string | undefined {
  const { operations, factorStart, mostWaiting, largestFront, members, symmetric } = plan;
  if (operations > MOST_OPERATIONS)
    return `${operations.toExponential(1)} operations; the limit is ${MOST_OPERATIONS.toExponential(0)}`;
  const doubles = (symmetric ? 1 : 2) * factorStart[factorStart.length - 1] + mostWaiting + largestFront ** 2;
  const bytes = 8 * doubles + members.byteLength + 16 * rowStart[size] + 28 * size;
  return bytes > MOST_BYTES
    ? `${(bytes / 1e9).toFixed(1)} GB; the limit is ${MOST_BYTES / 1e9} GB`
    : undefined;
}

export function fits(chain: Graph, plan: Plan): boolean {
  return excessOf(chain, plan) === undefined;
}

export function requireFit(chain: Graph, plan: Plan): Plan {
  const excess = excessOf(chain, plan);
  if (!excess) return plan;
  throw new InputError(`solving this chain of ${withCommas(chain.size)} states needs at least ${excess}`);
}

/** A plan, or a refusal if it would not fit. */
export function planElimination(chain: Graph, options?: PlanOptions): Plan {
  return requireFit(chain, draftPlan(chain, options));
}

/** The steps of iteration that cost as much as a plan; zero where they are too few to be worth trying. */
export function iterationsInstead(chain: Graph, plan: Plan): number {
  const operations = fits(chain, plan) ? plan.operations : MOST_OPERATIONS;
  const steps = operations / (ELIMINATION_SPEED * (chain.rowStart[chain.size] + 4 * chain.size));
  return steps < LEAST_ITERATIONS ? 0 : steps;
}
