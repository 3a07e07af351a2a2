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

export interface PlanOptions {
  /** Flags states where the chain stops. They are not eliminated, and moves into them count as killing. */
  absorbing?: Uint8Array;
  /** Keep one triangular factor, that of the symmetrised chain. Only for reversible chains. */
  symmetric?: boolean;
}

export interface Plan extends Fronts {
  symmetric: boolean;
  bytes: number;
}

function cheapestFronts(graph: Graph, absorbing?: Uint8Array): Fronts {
  const dissected = findFronts(graph, dissect(graph, absorbing), 100 * MOST_OPERATIONS);
  if (graph.rowStart[graph.size] < DENSE_DEGREE * graph.size) return dissected;
  const banded = findFronts(graph, bandOrder(graph, absorbing), dissected.operations);
  // A band copies its fronts more often, so it has to win clearly.
  return banded.operations < 0.8 * dissected.operations ? banded : dissected;
}

function refuse(size: number, need: string, limit: string): never {
  throw new InputError(
    `solving this chain of ${withCommas(size)} states needs at least ${need}; the limit is ${limit}`,
  );
}

/** Orders the states and sizes every front, without arithmetic on rates. Refuses what would not fit. */
export function planElimination(chain: Graph, { absorbing, symmetric = false }: PlanOptions = {}): Plan {
  const { size, rowStart } = chain;
  const fronts = cheapestFronts(undirectedGraph(chain), absorbing);
  const { operations, factorStart, mostWaiting, largestFront, members } = fronts;
  if (operations > MOST_OPERATIONS) {
    refuse(size, `${operations.toExponential(1)} operations`, MOST_OPERATIONS.toExponential(0));
  }
  const doubles = (symmetric ? 1 : 2) * factorStart[factorStart.length - 1] + mostWaiting + largestFront ** 2;
  const bytes = 8 * doubles + members.byteLength + 16 * rowStart[size] + 28 * size;
  if (bytes > MOST_BYTES) refuse(size, `${(bytes / 1e9).toFixed(1)} GB`, `${MOST_BYTES / 1e9} GB`);
  return { ...fronts, symmetric, bytes };
}
