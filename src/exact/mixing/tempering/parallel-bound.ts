import { logAddExp, logSumExp } from "../../../core/log-space.js";
import type { Cell, LadderFlows } from "./ladder-flows.js";

/** Any edge gives a true bound, and near the best one the bound changes slowly. */
const MOST_EDGES = 256;

/** What one rung has at an edge between bands, as logarithms of probabilities. */
interface Split {
  above: number;
  below: number;
  flow: number;
}

/** The states of the whole ladder in which at most so many replicas lie below an edge. */
export interface ReplicaCut {
  /** The number of bands above the edge. */
  bands: number;
  replicas: number;
  /** Out of the set, when a random rung makes its local move. */
  logFlow: number;
  logInside: number;
  logOutside: number;
}

/** For some edges, each rung's split. */
function splitsByEdge(ladder: LadderFlows): Map<number, Split[]> {
  const { cells, betas } = ladder;
  const occupied = [...new Set(cells.map(({ band }) => band))];
  const stride = Math.ceil(occupied.length / MOST_EDGES);
  const starts = occupied.filter((_, index) => index % stride === 0);
  const slabs = starts.map((): Cell[] => []);
  const logFlows = starts.map(() => betas.map(() => -Infinity));
  let slab = 0;
  for (const cell of cells) {
    if (cell.band === starts[slab + 1]) slab++;
    slabs[slab].push(cell);
    cell.targets.forEach((target, place) => {
      for (let edge = slab + 1; starts[edge] <= target; edge++)
        logFlows[edge] = logFlows[edge].map((sum, rung) => logAddExp(sum, ladder.logSum(cell, rung, place)));
    });
  }
  const bySlab = slabs.map((own) => ladder.logMasses(own));
  const byRung = betas.map((_, rung) => Float64Array.from(bySlab, (logMasses) => logMasses[rung]));
  const splitsAt = (edge: number): Split[] =>
    byRung.map((logMasses, rung) => {
      const [above, below] = [logMasses.subarray(0, edge), logMasses.subarray(edge)].map(logSumExp);
      const logZ = logAddExp(above, below);
      return { above: above - logZ, below: below - logZ, flow: logFlows[edge][rung] - logZ };
    });
  return new Map(starts.slice(1).map((band, index) => [band, splitsAt(index + 1)]));
}

/** Replicas are independent at equilibrium, so the law of their count builds up one rung at a time. */
function cutsAt(bands: number, splits: Split[]): ReplicaCut[] {
  const logLaw = new Float64Array(splits.length + 1).fill(-Infinity).fill(0, 0, 1);
  /** From each count to the next. */
  const logFlows = new Float64Array(splits.length + 1).fill(-Infinity);
  splits.forEach(({ above, below, flow }, rung) => {
    const withRung = (values: Float64Array, count: number): number =>
      logAddExp(values[count] + above, count > 0 ? values[count - 1] + below : -Infinity);
    for (let count = rung + 1; count >= 0; count--) {
      logFlows[count] = logAddExp(withRung(logFlows, count), logLaw[count] + flow);
      logLaw[count] = withRung(logLaw, count);
    }
  });
  return splits.map((_, replicas) => ({
    bands,
    replicas,
    logFlow: logFlows[replicas] - Math.log(splits.length),
    logInside: logSumExp(logLaw.subarray(0, replicas + 1)),
    logOutside: logSumExp(logLaw.subarray(replicas + 1)),
  }));
}

export function logConductance({ logFlow, logInside, logOutside }: ReplicaCut): number {
  return logFlow - Math.min(logInside, logOutside);
}

/** No swap changes how many replicas lie below an energy, so only local moves cross a cut by that count. */
export function worstReplicaCut(ladder: LadderFlows): ReplicaCut | undefined {
  let worst: ReplicaCut | undefined;
  for (const [bands, splits] of splitsByEdge(ladder)) {
    for (const cut of cutsAt(bands, splits)) {
      if (!worst || logConductance(cut) < logConductance(worst)) worst = cut;
    }
  }
  return worst;
}
