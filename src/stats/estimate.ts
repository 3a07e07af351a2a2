import { essOfBlocks } from "./geyer.js";
import { meanOf, momentsOf, sumOf } from "./moments.js";
import { rankRhat } from "./rhat.js";
import { studentWidening } from "./student.js";
import { type Trace, thinnedSeries } from "./trace.js";

const ROUNDING = 1e-14;

export interface Estimate {
  mean: number;
  /** The Monte Carlo standard error of the mean. */
  mcse: number;
  /** The standard deviation under the target. */
  sd: number;
  /** sd² / mcse². */
  ess: number;
  /** The rank-normalised split R-hat of the chains, before any reweighting. */
  rhat: number;
}

/** An estimate, with what the verdict needs to know about its error bar. */
export interface Assessed {
  estimate: Estimate;
  /** About how many separate stretches of the run make up the error bar. Few means a few rare events. */
  errorSources: number;
  /** For each chain and block, its first-order effect on the mean. */
  residuals: Float64Array[];
}

/** The factors that bring each trace's weights to one unit. */
function commonUnits(traces: Trace[]): number[] {
  const largest = Math.max(...traces.map((trace) => trace.logUnit));
  return traces.map((trace) => Math.exp(trace.logUnit - largest));
}

function countErrorSources(residuals: Float64Array[], effectiveBlocks: number): number {
  const stretch = Math.ceil((2 * residuals.length * residuals[0].length) / effectiveBlocks);
  let squares = 0;
  let fourthPowers = 0;
  for (const chain of residuals) {
    for (let start = 0; start < chain.length; start += stretch) {
      const square = sumOf(chain.subarray(start, start + stretch)) ** 2;
      squares += square;
      fourthPowers += square * square;
    }
  }
  return squares ** 2 / fourthPowers;
}

/** With `betweenChains`, the error is at least what the spread of the chains' own means implies. */
export function errorOfMean(
  residuals: Float64Array[],
  betweenChains: boolean,
): { mcse: number; effectiveBlocks: number } {
  const chains = residuals.length;
  const effectiveBlocks = essOfBlocks(residuals);
  const meanSquare = sumOf(residuals.map((chain) => meanOf(chain.map((residual) => residual ** 2)))) / chains;
  const mcse = Math.sqrt(meanSquare / effectiveBlocks);
  if (!betweenChains || chains === 1) return { mcse, effectiveBlocks };
  const spread = errorBetweenChains(Float64Array.from(residuals, (chain) => meanOf(chain)));
  return { mcse: Math.max(mcse, spread), effectiveBlocks };
}

/** The standard error of the mean of independent values, widened by Student's t for their number. */
function errorBetweenChains(values: Float64Array): number {
  if (values.length < 2) return Number.NaN;
  return Math.sqrt(momentsOf(values).variance / values.length) * studentWidening(values.length - 1);
}

/**
 * The weighted mean of one observable over equally long chains. Its error is that of the blocks' residuals,
 * which linearise the ratio of sums.
 */
export function assess(traces: Trace[], observable: number, betweenChains: boolean): Assessed {
  const { blocks, origin } = traces[0];
  const stride = origin.length + 1;
  const units = commonUnits(traces);
  // The open block counts in the mean, but not in its error.
  const column = (index: number): Float64Array[] =>
    traces.map(({ blockSums }, chain) =>
      new Float64Array(blocks + 1).map((_, block) => units[chain] * blockSums[block * stride + index]),
    );
  const weights = column(0);
  const offsets = column(1 + observable);
  const totalWeight = sumOf(weights.map(sumOf));

  const origins = traces.map((trace) => trace.origin[observable]);
  const movedSums = traces.map(
    (_, chain) => sumOf(offsets[chain]) + sumOf(weights[chain]) * (origins[chain] - origins[0]),
  );
  const mean = origins[0] + sumOf(movedSums) / totalWeight;
  const squares = traces.map((trace, chain) => {
    const shift = origins[chain] - mean;
    return (
      units[chain] * trace.squareSums[observable] +
      shift * (2 * sumOf(offsets[chain]) + shift * sumOf(weights[chain]))
    );
  });
  // Far from their origins, the squares of a constant cancel only to rounding.
  const rounding = ROUNDING * Math.max(...origins.map((origin) => (origin - mean) ** 2));
  const variance = sumOf(squares) / totalWeight > rounding ? sumOf(squares) / totalWeight : 0;

  const meanBlockWeight = sumOf(weights.map((chain) => meanOf(chain.subarray(0, blocks)))) / traces.length;
  const residuals = offsets.map((chain, index) =>
    chain
      .subarray(0, blocks)
      .map((offset, block) => (offset + weights[index][block] * (origins[index] - mean)) / meanBlockWeight),
  );
  const { mcse: spread, effectiveBlocks } = errorOfMean(residuals, betweenChains);
  const mcse = variance === 0 && blocks > 1 ? 0 : spread;

  const rhat = rankRhat(traces.map((trace) => thinnedSeries(trace, observable)));
  return {
    estimate: { mean, mcse, sd: Math.sqrt(variance), ess: variance / mcse ** 2, rhat },
    residuals,
    errorSources: Number.isNaN(effectiveBlocks) ? 0 : countErrorSources(residuals, effectiveBlocks),
  };
}

/** The weighted share of the draws in each bin. */
export function pooledHistogram(traces: Trace[]): Float64Array {
  const units = commonUnits(traces);
  const masses = traces[0].histogram.map((_, bin) =>
    sumOf(traces.map((trace, chain) => units[chain] * trace.histogram[bin])),
  );
  const total = sumOf(masses);
  return masses.map((mass) => mass / total);
}
