import { logAddExp, logSumExp, normalise } from "../core/log-space.js";
import { jackknife } from "./block-sums.js";

/** Fewer effective draws than this mean that a beta lies outside what the run covered. */
const LEAST_CARRYING_DRAWS = 100;
const MOST_LEVELS = 500;
const MARGINAL_BINS = 40;
const QUANTILES = [0.025, 0.25, 0.5, 0.75, 0.975];

/** A bounded sample of a run's draws, each weighted toward the target. */
export interface DrawPool {
  /** One column for each observable, the energy first. */
  columns: Float64Array[];
  logWeights: Float64Array;
  /** The draws fall into so many stretches of equal length, which are nearly independent. */
  stretches: number;
  /** So many sources take turns to give a draw. Weights compare only within a source. Default: 1. */
  sources?: number;
}

export interface Reweighted {
  beta: number;
  /** False if too few of the run's draws are typical of this beta. Then there are no estimates. */
  covered: boolean;
  estimates: Record<string, { mean: number; mcse: number }>;
}

export type Statistic = [name: string, ofMeans: (means: Float64Array) => number];

export interface Marginal {
  /** By probability. */
  quantiles: Record<string, number>;
  /** Equal bins over the central 99.8%. */
  low: number;
  width: number;
  masses: Float64Array;
}

/** The sources that have enough draws typical of a beta, with those draws' weights. */
function coveringSources(
  { columns, logWeights, sources = 1 }: DrawPool,
  shift: number,
): { source: number; weights: Float64Array; carrying: number }[] {
  const shifted = logWeights.map((value, draw) =>
    value === -Infinity ? value : value - shift * columns[0][draw],
  );
  return Array.from({ length: sources }, (_, source) => {
    const weights = normalise(
      new Float64Array(shifted.length / sources).map((_, turn) => shifted[turn * sources + source]),
    );
    return { source, weights, carrying: 1 / weights.reduce((sum, weight) => sum + weight * weight, 0) };
  }).filter(({ weights, carrying }) => weights.length > 0 && carrying >= LEAST_CARRYING_DRAWS);
}

/** Each observable's mean and spread at the target, with an equal say for every source that covers it. */
export function pooledMomentsOf(pool: DrawPool): { mean: number; sd: number }[] | undefined {
  const { columns, sources = 1 } = pool;
  const covering = coveringSources(pool, 0);
  // Sources that never left one energy are stuck together, and add nothing to each other.
  if (covering.length < 2 || columns[0].every((energy) => energy === columns[0][0])) return undefined;
  const average = (column: Float64Array, centre: number, power: 1 | 2): number => {
    let sum = 0;
    for (const { source, weights } of covering) {
      for (let turn = 0; turn < weights.length; turn++) {
        const offset = column[turn * sources + source] - centre;
        if (weights[turn] > 0) sum += weights[turn] * (power === 1 ? offset : offset * offset);
      }
    }
    return sum / covering.length;
  };
  return columns.map((column) => {
    const mean = average(column, 0, 1);
    return { mean, sd: Math.sqrt(average(column, mean, 2)) };
  });
}

/** Means at another beta, and functions of those means, from the source that covers that beta best. */
export function reweight(pool: DrawPool, shift: number, statistics: Statistic[]): Omit<Reweighted, "beta"> {
  const { columns, stretches, sources = 1 } = pool;
  const [best] = coveringSources(pool, shift).sort((first, second) => second.carrying - first.carrying);
  if (!best) return { covered: false, estimates: {} };
  const { source, weights } = best;

  const parts = Array.from({ length: stretches }, () => new Float64Array(1 + columns.length));
  weights.forEach((weight, turn) => {
    if (weight === 0) return;
    const part = parts[Math.floor((turn * stretches) / weights.length)];
    part[0] += weight;
    for (const [index, column] of columns.entries())
      part[1 + index] += weight * column[turn * sources + source];
  });
  const estimates = statistics.map(([name, ofMeans]) => {
    const { value, error } = jackknife(parts, (sums) =>
      ofMeans(sums.subarray(1).map((sum) => sum / sums[0])),
    );
    return [name, { mean: value, mcse: error }];
  });
  return { covered: true, estimates: Object.fromEntries(estimates) };
}

/** The first place in an ascending list that holds the value. */
function rankAmong(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The log measure of each energy met, or of bins where there are many. Without log Z, it sums to 1. */
export function densityOfStates(
  energies: Float64Array,
  logWeights: Float64Array,
  beta: number,
  logZ?: number,
): { energies: Float64Array; logCounts: Float64Array } {
  const met = energies.filter(Number.isFinite).sort();
  const distinct = met.filter((energy, rank) => energy !== met[rank - 1]);
  const width = (met[met.length - 1] - met[0]) / MOST_LEVELS;
  const isBinned = distinct.length > MOST_LEVELS;
  const binOf = (energy: number): number =>
    isBinned ? Math.min(Math.floor((energy - met[0]) / width), MOST_LEVELS - 1) : rankAmong(distinct, energy);
  const logSums = new Float64Array(MOST_LEVELS).fill(-Infinity);
  energies.forEach((energy, draw) => {
    if (energy === Infinity) return;
    const bin = binOf(energy);
    logSums[bin] = logAddExp(logSums[bin], logWeights[draw] + beta * energy);
  });
  const isMet = (_: number, bin: number): boolean => logSums[bin] > -Infinity;
  const levels = logSums
    .map((_, bin) => (isBinned ? met[0] + width * (bin + 0.5) : distinct[bin]))
    .filter(isMet);
  const logCounts = logSums.filter(isMet);
  const shift = logZ === undefined ? -logSumExp(logCounts) : logZ - logSumExp(logWeights);
  return { energies: levels, logCounts: logCounts.map((logCount) => logCount + shift) };
}

export function marginalOf(values: Float64Array, logWeights: Float64Array): Marginal {
  const weights = normalise(logWeights);
  const sorted = values.toSorted();
  const cumulative = new Float64Array(values.length);
  for (let draw = 0; draw < values.length; draw++)
    cumulative[rankAmong(sorted, values[draw])] += weights[draw];
  for (let rank = 1; rank < values.length; rank++) cumulative[rank] += cumulative[rank - 1];
  const quantile = (probability: number): number => sorted[rankAmong(cumulative, probability)];
  const low = quantile(0.001);
  const high = quantile(0.999);
  const width = (high - low) / MARGINAL_BINS;
  const masses = new Float64Array(MARGINAL_BINS);
  values.forEach((value, draw) => {
    if (value >= low && value <= high)
      masses[Math.min(Math.floor((value - low) / width) || 0, MARGINAL_BINS - 1)] += weights[draw];
  });
  return {
    quantiles: Object.fromEntries(QUANTILES.map((probability) => [probability, quantile(probability)])),
    low,
    width,
    masses,
  };
}
