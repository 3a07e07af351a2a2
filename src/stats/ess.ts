import { allLagProducts } from "./all-lags.js";
import { geyerSize } from "./geyer.js";
import { meanOf, pooledMoments } from "./moments.js";
import { RankedDraws } from "./ranked-draws.js";
import { splitChains } from "./split-chains.js";

const BLOCK_LENGTH = 8;
/** Over all chains. With fewer, the error from the blocks is too noisy to overrule the usual one. */
const MIN_BLOCKS = 400;
/** About four standard errors of the ratio of two estimates of one variance, times the root of their ESS. */
const CLEAR_EXCESS = 16;

export function effectiveSize(halves: Float64Array[]): number {
  return geyerSize(halves, allLagProducts);
}

/** The effective sample size of the rank-normalised draws. NaN for constant draws, as are the others. */
export function essBulk(chains: Float64Array[]): number {
  const ranked = RankedDraws.of(chains);
  return ranked ? effectiveSize(ranked.bulk()) : Number.NaN;
}

export function tailSizeOfRanked(ranked: RankedDraws): number {
  return Math.min(effectiveSize(ranked.below(0.05)), effectiveSize(ranked.below(0.95)));
}

/** The smaller of the effective sample sizes of the 5% and 95% quantiles. */
export function essTail(chains: Float64Array[]): number {
  const ranked = RankedDraws.of(chains);
  return ranked ? tailSizeOfRanked(ranked) : Number.NaN;
}

export function essMean(chains: Float64Array[]): number {
  return effectiveSize(splitChains(chains));
}

function blockMeans(chain: Float64Array): Float64Array {
  const means = new Float64Array(Math.floor(chain.length / BLOCK_LENGTH));
  for (let block = 0; block < means.length; block++) {
    means[block] = meanOf(chain, block * BLOCK_LENGTH, (block + 1) * BLOCK_LENGTH);
  }
  return means;
}

/**
 * The Monte Carlo standard error of the mean of all the draws.
 * Geyer's sum stops where noise hides the correlations, and so misses a faint slow mode under a strong fast one.
 * Averaging blocks of draws removes the fast one; the error from the blocks is taken where it is clearly larger.
 */
export function mcseMean(chains: Float64Array[]): number {
  let size = essMean(chains);
  if (Number.isNaN(size)) return size;
  const { variance } = pooledMoments(chains);
  for (let blocks = chains; blocks.length * Math.floor(blocks[0].length / BLOCK_LENGTH) >= MIN_BLOCKS; ) {
    blocks = blocks.map(blockMeans);
    const blockedSize = (essMean(blocks) * variance) / pooledMoments(blocks).variance;
    const evidence = Math.min(size, blocks.length * blocks[0].length);
    if (size / blockedSize > 1 + CLEAR_EXCESS / Math.sqrt(evidence)) size = blockedSize;
  }
  return Math.sqrt(variance / size);
}
