import { type AllLags, Autocovariance } from "./autocovariance.js";
import { momentsOf, varianceParts } from "./moments.js";
import { splitChains } from "./split-chains.js";

/** Geyer's initial monotone sequence: sums pairs of autocorrelations while they are positive, never rising. */
export function geyerSize(halves: Float64Array[], transform?: AllLags): number {
  const length = halves[0]?.length ?? 0;
  if (length < 3) return Number.NaN;
  const { means, within, total } = varianceParts(halves.map(momentsOf), length);
  if (!(total > 0)) return Number.NaN;
  const covariance = new Autocovariance(halves, means, transform);
  const correlationOf = (value: number): number => 1 - (within - value) / total;

  let time = -1;
  let pair = 0;
  let pairSum = 1 + correlationOf(covariance.ofPair(0) - within * (1 - 1 / length));
  for (let ceiling = pairSum; pairSum > 0 && 2 * pair < length - 5; ) {
    ceiling = Math.min(ceiling, pairSum);
    time += 2 * ceiling;
    pairSum = 2 * correlationOf(covariance.ofPair(++pair) / 2);
  }
  // Half of one more term, and a floor, steady the estimate for antithetic chains.
  const last = pair === 0 ? 1 : correlationOf(covariance.at(2 * pair));
  if (last > 0 || pairSum >= 0) time += last;
  const draws = halves.length * length;
  return draws / Math.max(time, 1 / Math.log10(draws));
}

/** The ESS of the mean of a run's blocks. At 2,048 to a chain they need no transform, so a page bundles none. */
export function essOfBlocks(chains: Float64Array[]): number {
  return geyerSize(splitChains(chains));
}
