import { autocovariance } from "./autocovariance.js";
import { pooledMoments, varianceParts } from "./moments.js";
import { RankedDraws } from "./ranked-draws.js";
import { halvesOf, splitChains } from "./split-chains.js";

/** Geyer's initial monotone sequence: sums pairs of autocorrelations while they are positive, never rising. */
function effectiveSize(halves: Float64Array[]): number {
  const length = halves[0]?.length ?? 0;
  if (length < 3) return Number.NaN;
  const { means, within, total } = varianceParts(halves);
  if (!(total > 0)) return Number.NaN;
  const covariance = autocovariance(halves, means);
  const correlation = (lag: number): number => 1 - (within - covariance(lag)) / total;

  let time = -1;
  let even = 1;
  let pair = even + correlation(1);
  for (let lag = 2, ceiling = pair; pair > 0 && lag < length - 3; lag += 2) {
    ceiling = Math.min(ceiling, pair);
    time += 2 * ceiling;
    even = correlation(lag);
    pair = even + correlation(lag + 1);
  }
  // Half of one more term, and a floor, steady the estimate for antithetic chains.
  if (even > 0 || pair >= 0) time += even;
  const draws = halves.length * length;
  return draws / Math.max(time, 1 / Math.log10(draws));
}

/** The effective sample size of the rank-normalised draws. NaN for constant draws, as are the others. */
export function essBulk(chains: Float64Array[]): number {
  const ranked = RankedDraws.of(chains);
  return ranked ? effectiveSize(ranked.bulk()) : Number.NaN;
}

/** The smaller of the effective sample sizes of the 5% and 95% quantiles. */
export function essTail(chains: Float64Array[]): number {
  const ranked = RankedDraws.of(chains);
  return ranked ? Math.min(effectiveSize(ranked.below(0.05)), effectiveSize(ranked.below(0.95))) : Number.NaN;
}

export function essMean(chains: Float64Array[]): number {
  return effectiveSize(halvesOf(splitChains(chains)));
}

/** The Monte Carlo standard error of the mean of all the draws. */
export function mcseMean(chains: Float64Array[]): number {
  const size = essMean(chains);
  return Number.isNaN(size) ? size : Math.sqrt(pooledMoments(chains).variance / size);
}
