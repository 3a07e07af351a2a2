import { varianceParts } from "./moments.js";
import { RankedDraws } from "./ranked-draws.js";

function scaleReduction(halves: Float64Array[]): number {
  const { total, within } = varianceParts(halves);
  return Math.sqrt(total / within);
}

/** The larger of the bulk and folded rank-normalised split R-hats. NaN for constant draws. */
export function rankRhat(chains: Float64Array[]): number {
  const ranked = RankedDraws.of(chains);
  if (!ranked) return Number.NaN;
  // Two values, equally common, fold to a constant, which says nothing.
  return Math.max(scaleReduction(ranked.bulk()), scaleReduction(ranked.folded()) || 0);
}
