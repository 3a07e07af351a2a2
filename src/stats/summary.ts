import { effectiveSize, mcseMean, tailSizeOfRanked } from "./ess.js";
import { meanOf, pooledMoments } from "./moments.js";
import { RankedDraws } from "./ranked-draws.js";
import { rhatOfRanked } from "./rhat.js";

/** What the draws say about one variable. A figure is NaN where it is undefined, as for a constant. */
export interface VariableSummary {
  mean: number;
  sd: number;
  /** The Monte Carlo standard error of the mean. */
  mcse: number;
  /** The bulk effective sample size; for weighted draws, (sd / mcse)². */
  ess: number;
  essTail: number;
  rhat: number;
}

function weightedMoments(
  chains: Float64Array[],
  weights: Float64Array[],
): Omit<VariableSummary, "essTail" | "rhat"> {
  // One buffer serves all three passes: there may be tens of millions of draws.
  const buffers = chains.map((chain) => new Float64Array(chain.length));
  const weighted = (term: (value: number) => number): Float64Array[] => {
    chains.forEach((chain, index) => {
      for (let draw = 0; draw < chain.length; draw++)
        buffers[index][draw] = weights[index][draw] * term(chain[draw]);
    });
    return buffers;
  };
  const average = (terms: Float64Array[]): number =>
    meanOf(Float64Array.from(terms, (chain) => meanOf(chain)));
  const origin = chains[0][0];
  const mean = origin + average(weighted((value) => value - origin));
  const sd = Math.sqrt(average(weighted((value) => (value - mean) ** 2)));
  // To first order, the error of a ratio of sums is that of the mean of these terms.
  const mcse = mcseMean(weighted((value) => value - mean));
  return { mean, sd, mcse, ess: (sd / mcse) ** 2 };
}

function rankDiagnostics(chains: Float64Array[]): Pick<VariableSummary, "ess" | "essTail" | "rhat"> {
  const ranked = RankedDraws.of(chains);
  if (!ranked) return { ess: Number.NaN, essTail: Number.NaN, rhat: Number.NaN };
  const bulk = ranked.bulk();
  return { ess: effectiveSize(bulk), rhat: rhatOfRanked(ranked, bulk), essTail: tailSizeOfRanked(ranked) };
}

/** Every diagnostic of one variable, from a single sort. Weights, if given, must average 1. */
export function summarise(chains: Float64Array[], weights?: Float64Array[]): VariableSummary {
  const { ess, essTail, rhat } = rankDiagnostics(chains);
  if (weights) return { ...weightedMoments(chains, weights), essTail, rhat };
  const { mean, variance } = pooledMoments(chains);
  return { mean, sd: Math.sqrt(variance), mcse: mcseMean(chains), ess, essTail, rhat };
}
