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

/** Means at another beta, and functions of those means. */
export function reweight(
  { columns, logWeights, stretches }: DrawPool,
  shift: number,
  statistics: Statistic[],
): Omit<Reweighted, "beta"> {
  const weights = normalise(
    logWeights.map((value, draw) => (value === -Infinity ? value : value - shift * columns[0][draw])),
  );
  const carrying = 1 / weights.reduce((sum, weight) => sum + weight * weight, 0);
  if (!(carrying >= LEAST_CARRYING_DRAWS)) return { covered: false, estimates: {} };

  const parts = Array.from({ length: stretches }, () => new Float64Array(1 + columns.length));
  weights.forEach((weight, draw) => {
    if (weight === 0) return;
    const part = parts[Math.floor((draw * stretches) / weights.length)];
    part[0] += weight;
    for (const [index, column] of columns.entries()) part[1 + index] += weight * column[draw];
  });
  const estimates = statistics.map(([name, ofMeans]) => {
    const { value, error } = jackknife(parts, (sums) =>
      ofMeans(sums.subarray(1).map((sum) => sum / sums[0])),
    );
    return [name, { mean: value, mcse: error }];
  });
  return { covered: true, estimates: Object.fromEntries(estimates) };
}

/** The log measure of each energy met, or of bins where there are many. Without log Z, it sums to 1. */
export function densityOfStates(
  { columns: [energies], logWeights }: DrawPool,
  beta: number,
  logZ?: number,
): { energies: Float64Array; logCounts: Float64Array } {
  const met = energies.filter(Number.isFinite).sort();
  const low = met[0];
  const width = new Set(met).size > MOST_LEVELS ? (met[met.length - 1] - low) / MOST_LEVELS : 0;
  const levelOf = (energy: number): number =>
    width === 0
      ? energy
      : low + width * (Math.min(Math.floor((energy - low) / width), MOST_LEVELS - 1) + 0.5);
  const byLevel = new Map<number, number>();
  energies.forEach((energy, draw) => {
    if (!Number.isFinite(energy)) return;
    byLevel.set(
      levelOf(energy),
      logAddExp(byLevel.get(levelOf(energy)) ?? -Infinity, logWeights[draw] + beta * energy),
    );
  });
  const levels = Float64Array.from(byLevel.keys()).sort();
  const logCounts = levels.map((level) => byLevel.get(level) as number);
  const shift = logZ === undefined ? -logSumExp(logCounts) : logZ - logSumExp(logWeights);
  return { energies: levels, logCounts: logCounts.map((logCount) => logCount + shift) };
}

export function marginalOf(values: Float64Array, logWeights: Float64Array): Marginal {
  const weights = normalise(logWeights);
  const order = Int32Array.from(values.keys()).sort((first, second) => values[first] - values[second]);
  const quantile = (probability: number): number => {
    let below = 0;
    for (const draw of order) {
      below += weights[draw];
      if (below >= probability) return values[draw];
    }
    return Number.NaN;
  };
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
