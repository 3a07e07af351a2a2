import { type Moments, momentsOf, varianceParts } from "./moments.js";
import { RankedDraws } from "./ranked-draws.js";

export function rhatOfRanked(ranked: RankedDraws, bulk: Float64Array[]): number {
  const scaleReduction = (halves: Moments[]): number => {
    const { total, within } = varianceParts(halves, ranked.halfLength);
    return Math.sqrt(total / within);
  };
  // Two values, equally common, fold to a constant, which says nothing.
  return Math.max(scaleReduction(bulk.map(momentsOf)), scaleReduction(ranked.foldedMoments()) || 0);
}

/** The larger of the bulk and folded rank-normalised split R-hats. NaN for constant draws. */
export function rankRhat(chains: Float64Array[]): number {
  const ranked = RankedDraws.of(chains);
  return ranked ? rhatOfRanked(ranked, ranked.bulk()) : Number.NaN;
}
