import { logAddExp, logSumExp } from "../../core/log-space.js";
import { spectralGap } from "./gap.js";
import { bestPrefixCut } from "./prefix-cut.js";
import type { SparseChain } from "./sparse-chain.js";

/** Up to this many states, every cut is tried. */
const MOST_ENUMERATED_STATES = 16;

export interface Conductance {
  /** log10 of the stationary flow out of `cut` over its mass. */
  log10Conductance: number;
  /** The least over all cuts, or only over the level sets of the second eigenvector. */
  kind: "exact" | "upper bound";
  /** The lighter side, in increasing order. */
  cut: number[];
  log10CutMass: number;
}

type Cut = Pick<Conductance, "log10Conductance" | "cut">;

function bestOfAllCuts({ size, rowStart, columns, rates }: SparseChain, logWeights: Float64Array): Cut {
  const everything = 2 ** size - 1;
  const logMasses = new Float64Array(everything + 1).fill(-Infinity);
  for (let subset = 1; subset <= everything; subset++) {
    const last = 31 - Math.clz32(subset);
    logMasses[subset] = logAddExp(logMasses[subset ^ (1 << last)], logWeights[last]);
  }
  const logRates = rates.map(Math.log);
  let best: Cut = { log10Conductance: Infinity, cut: [] };
  for (let subset = 1; subset < everything; subset++) {
    if (logMasses[subset] > logMasses[everything ^ subset]) continue;
    const cut = Array.from({ length: size }, (_, state) => state).filter((state) => (subset >> state) & 1);
    const logFlows: number[] = [];
    for (const state of cut) {
      for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
        if (!((subset >> columns[entry]) & 1)) logFlows.push(logWeights[state] + logRates[entry]);
      }
    }
    const log10Conductance = (logSumExp(logFlows) - logMasses[subset]) / Math.LN10;
    if (log10Conductance < best.log10Conductance) best = { log10Conductance, cut };
  }
  return best;
}

function bestLevelSet(chain: SparseChain, logWeights: Float64Array, eigenvector?: Float64Array): Cut {
  const values =
    eigenvector ?? (spectralGap(chain, logWeights, { eigenvector: true }).eigenvector as Float64Array);
  const order = new Int32Array(chain.size).map((_, state) => state);
  order.sort((first, second) => values[first] - values[second]);
  const { log10Conductance, count, prefixIsLighter } = bestPrefixCut(chain, logWeights, order);
  const lighterSide = prefixIsLighter ? order.subarray(0, count) : order.subarray(count);
  return { log10Conductance, cut: Array.from(lighterSide.sort()) };
}

/** The conductance of a reversible chain. Pass the second eigenvector if it is at hand. */
export function conductance(
  chain: SparseChain,
  logWeights: Float64Array,
  eigenvector?: Float64Array,
): Conductance {
  const isTiny = chain.size <= MOST_ENUMERATED_STATES;
  const best = isTiny ? bestOfAllCuts(chain, logWeights) : bestLevelSet(chain, logWeights, eigenvector);
  const logMass = logSumExp(best.cut.map((state) => logWeights[state])) - logSumExp(logWeights);
  return { ...best, kind: isTiny ? "exact" : "upper bound", log10CutMass: logMass / Math.LN10 };
}
