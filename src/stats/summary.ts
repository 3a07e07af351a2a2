import { InputError } from "../core/input-error.js";
import { effectiveSize, mcseMean, tailSizeOfRanked } from "./ess.js";
import { meanOf, pooledMoments } from "./moments.js";
import { RankedDraws } from "./ranked-draws.js";
import { rhatOfRanked } from "./rhat.js";
import { jointRange, type Sorted } from "./sort.js";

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

/** Weights that average 1. They are written to `room` each time they are needed, since a copy would cost as much as a variable. */
export function weightsIn(room: Sorted, logWeights: Float64Array[]): Float64Array[] {
  const [, largest] = jointRange(logWeights);
  if (!Number.isFinite(largest))
    throw new InputError("weights must be finite, not negative and not all zero");
  const weights = logWeights.map((logs, index) => {
    const chain = room.values.subarray(index * logs.length, (index + 1) * logs.length);
    for (let draw = 0; draw < logs.length; draw++) chain[draw] = Math.exp(logs[draw] - largest);
    return chain;
  });
  const mean = meanOf(Float64Array.from(weights, (chain) => meanOf(chain)));
  for (const chain of weights) for (let draw = 0; draw < chain.length; draw++) chain[draw] /= mean;
  return weights;
}

/** Overwrites the weights. */
function weightedMoments(
  chains: Float64Array[],
  weights: Float64Array[],
): Omit<VariableSummary, "essTail" | "rhat"> {
  const average = (term: (value: number) => number): number => {
    const means = Float64Array.from(chains, (chain, index) => {
      let sum = 0;
      for (let draw = 0; draw < chain.length; draw++) sum += weights[index][draw] * term(chain[draw]);
      return sum / chain.length;
    });
    return meanOf(means);
  };
  const origin = chains[0][0];
  const mean = origin + average((value) => value - origin);
  const sd = Math.sqrt(average((value) => (value - mean) ** 2));
  // To first order, the error of a ratio of sums is that of the mean of these terms.
  for (const [index, chain] of chains.entries()) {
    for (let draw = 0; draw < chain.length; draw++) weights[index][draw] *= chain[draw] - mean;
  }
  const mcse = mcseMean(weights);
  return { mean, sd, mcse, ess: (sd / mcse) ** 2 };
}

function rankDiagnostics(
  chains: Float64Array[],
  room: Sorted,
): Pick<VariableSummary, "ess" | "essTail" | "rhat"> {
  const ranked = RankedDraws.of(chains, room);
  if (!ranked) return { ess: Number.NaN, essTail: Number.NaN, rhat: Number.NaN };
  const bulk = ranked.bulk();
  return { ess: effectiveSize(bulk), rhat: rhatOfRanked(ranked, bulk), essTail: tailSizeOfRanked(ranked) };
}

/** Every diagnostic of one variable, from a single sort. `room` is scratch space for all of its draws. */
export function summarise(
  chains: Float64Array[],
  room: Sorted,
  logWeights?: Float64Array[],
): VariableSummary {
  const { ess, essTail, rhat } = rankDiagnostics(chains, room);
  if (logWeights) return { ...weightedMoments(chains, weightsIn(room, logWeights)), essTail, rhat };
  const { mean, variance } = pooledMoments(chains);
  return { mean, sd: Math.sqrt(variance), mcse: mcseMean(chains), ess, essTail, rhat };
}
