import { logSumExp, normalise } from "../../core/log-space.js";
import type { SamplerReport } from "../../core/sampler.js";
import type { Bands } from "../../core/weight.js";
import { totalOf } from "../../stats/block-sums.js";
import { jackknifeError } from "../../stats/jackknife.js";
import { densityReport, logSumsWithoutEach, type Scale, scaled } from "./density.js";
import type { WalkBatch } from "./flat-walk.js";

/** Bands with fewer draws than this may hold no more than that share of a law that is covered. */
const FEW_DRAWS = 50;
const THIN_SHARE = 0.01;
const EDGE_SHARE = 1e-4;

function shareBelow(draws: number, shares: Float64Array, visits: Float64Array): number {
  return shares.reduce((sum, share, band) => (visits[band] < draws ? sum + share : sum), 0);
}

/** Whether nearly all of a law lies where the chains made many draws. */
export function isCovered(shares: Float64Array, visits: Float64Array): boolean {
  return shareBelow(FEW_DRAWS, shares, visits) < THIN_SHARE;
}

export interface FrozenRun {
  logWeights: Float64Array;
  /** The rough ln g that tuning found, over more energies than were measured. */
  surveyed: Float64Array;
  batches: WalkBatch<unknown>[];
}

/**
 * The density of states where the frozen chains went. Only if they also covered the states that the scale counts,
 * which as a rule are those of infinite temperature, is it absolute, and log Z known.
 */
export function reweightedDensity(
  { logWeights, surveyed, batches }: FrozenRun,
  bands: Bands,
  scale: Scale | undefined,
): Pick<SamplerReport, "logZ" | "densityOfStates"> & { isAbsolute: boolean; isComplete: boolean } {
  const ofChains = batches.flatMap((batch) => batch.visits);
  const visits = totalOf(ofChains);
  const densityFrom = (counts: Float64Array): Float64Array =>
    counts.map((count, band) => Math.log(count) - logWeights[band]);
  const counted = (logDensity: Float64Array): Float64Array =>
    scale?.counts === "first" ? logDensity.subarray(0, 1) : logDensity;

  const logDensity = densityFrom(visits);
  // If the hottest band that was ever seen still holds a good share, more may lie beyond it.
  const hottest = surveyed.findIndex((value) => value > -Infinity);
  const isBounded = hottest === 0 || normalise(surveyed)[hottest] < EDGE_SHARE;
  const isAbsolute =
    scale !== undefined &&
    isBounded &&
    [logDensity, surveyed].every((found) => isCovered(normalise(counted(found)), visits));
  const coldest = surveyed.findLastIndex((value) => value > -Infinity);
  const commonest = surveyed.indexOf(surveyed.reduce((most, value) => Math.max(most, value)));
  const isComplete = visits[coldest] >= FEW_DRAWS && visits[commonest] >= FEW_DRAWS;
  const densityOfStates = densityReport(bands, scaled(logDensity, isAbsolute ? scale : undefined));
  if (!isAbsolute) return { densityOfStates, isAbsolute, isComplete };

  const logTotals = batches.flatMap((batch) => batch.logTotals);
  const logCounts = ofChains.map((counts) => logSumExp(counted(densityFrom(counts))));
  const otherCounts = logSumsWithoutEach(logCounts);
  const leftOneOut = logSumsWithoutEach(logTotals).map((logTotal, chain) => logTotal - otherCounts[chain]);
  const value = scale.logCount + logSumExp(logTotals) - logSumExp(logCounts);
  const error = Math.hypot(jackknifeError(leftOneOut), shareBelow(1, normalise(counted(surveyed)), visits));
  return {
    densityOfStates,
    isAbsolute,
    isComplete,
    logZ: Number.isFinite(error) ? { value, error } : undefined,
  };
}
