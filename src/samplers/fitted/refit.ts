import { cholesky } from "../../core/cholesky.js";
import { normalise } from "../../core/log-space.js";
import type { Reference } from "../../targets/reference.js";
import { type Component, covarianceOf } from "./component.js";
import { Mixture } from "./mixture.js";

const ITERATIONS = 4;
/** A component with fewer independent draws than this keeps the mass that it had. */
const LEAST_DRAWS = 20;
const WEAK_CORRELATION = 0.35;
const MOST_SHORTFALL = 4;
const NEGLIGIBLE_NATS = 7;

/** Draws of the chains: each row holds the coordinates, then the log target. */
export interface Evidence {
  rows: Float64Array[];
  /** What one row is worth in independent draws. */
  worth: number;
  logZ: number;
}

interface Moments {
  draws: number;
  /** Of offsets from the old mean. */
  sums: Float64Array;
  squares: Float64Array;
}

function shareOut(mixture: Mixture, { rows, worth }: Evidence): Moments[] {
  const { components } = mixture;
  const dimension = components[0].mean.length;
  const moments = components.map(() => ({
    draws: 0,
    sums: new Float64Array(dimension),
    squares: new Float64Array(dimension ** 2),
  }));
  const shares = new Float64Array(mixture.count);
  for (const point of rows) {
    const most = mixture.predicted(mixture.likeliest(point, NEGLIGIBLE_NATS));
    let total = 0;
    for (let index = 0; index < shares.length; index++) {
      const lead = mixture.predicted(index) - most;
      shares[index] = lead > -NEGLIGIBLE_NATS ? Math.exp(lead) : 0;
      total += shares[index];
    }
    // Chains stick where the target outweighs the fit, so such draws count for more. A perfect fit stays as it is.
    const shortfall = point[dimension] - most - Math.log(total);
    const stress = Math.exp(Math.min(Math.max(shortfall, -MOST_SHORTFALL), MOST_SHORTFALL) / 2);
    for (let index = 0; index < shares.length; index++) {
      if (shares[index] === 0) continue;
      const weight = (stress * worth * shares[index]) / total;
      const { mean } = components[index];
      const { sums, squares } = moments[index];
      moments[index].draws += weight;
      for (let row = 0; row < dimension; row++) {
        const offset = weight * (point[row] - mean[row]);
        sums[row] += offset;
        for (let column = 0; column <= row; column++)
          squares[row * dimension + column] += offset * (point[column] - mean[column]);
      }
    }
  }
  const scale = (worth * rows.length) / moments.reduce((sum, { draws }) => sum + draws, 0);
  const scaled = (value: number): number => scale * value;
  return moments.map(({ draws, sums, squares }) => ({
    draws: scale * draws,
    sums: sums.map(scaled),
    squares: squares.map(scaled),
  }));
}

/** Whether the correlations are all weak, and together no more than so many draws would show by chance. */
function isUncorrelated(covariance: Float64Array, dimension: number, draws: number): boolean {
  let sum = 0;
  let largest = 0;
  for (let row = 0; row < dimension; row++) {
    for (let column = 0; column < row; column++) {
      const variances = covariance[row * (dimension + 1)] * covariance[column * (dimension + 1)];
      const square = covariance[row * dimension + column] ** 2 / variances;
      sum += square;
      largest = Math.max(largest, square);
    }
  }
  return largest < WEAK_CORRELATION ** 2 && sum * draws < dimension * (dimension - 1);
}

/** The old component counts as a few draws, so that a scantily visited one keeps its shape. */
function updated(
  old: Component,
  { draws, sums, squares }: Moments,
  { rows, worth, logZ }: Evidence,
): Component {
  const dimension = old.mean.length;
  const oldDraws = 4 + 2 * dimension;
  const shift = sums.map((sum) => sum / (draws + oldDraws));
  const covariance = covarianceOf(old.factor).map((value, entry) => {
    const drift = shift[Math.floor(entry / dimension)] * shift[entry % dimension];
    return (oldDraws * value + squares[entry]) / (draws + oldDraws) - drift;
  });
  const isDiagonal = isUncorrelated(covariance, dimension, draws);
  const logMassOf = (count: number): number => logZ + Math.log(count / (worth * rows.length));
  return {
    ...old,
    logMass:
      draws >= LEAST_DRAWS ? logMassOf(draws) : Math.min(old.logMass, logMassOf(draws + LEAST_DRAWS / 4)),
    mean: old.mean.map((value, axis) => value + shift[axis]),
    factor: cholesky(
      covariance.map((value, entry) => (isDiagonal && entry % (dimension + 1) > 0 ? 0 : value)),
    ),
  };
}

/** A few steps of expectation–maximisation. */
export function refit(components: Component[], reference: Reference, evidence: Evidence): Component[] {
  let fitted = components;
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const moments = shareOut(new Mixture(fitted, reference), evidence);
    fitted = fitted.map((component, index) => updated(component, moments[index], evidence));
  }
  return fitted;
}

/** Adds narrower components where the target most outweighs the fit, as it does along a bend or in a neck. */
export function withSplits(
  components: Component[],
  reference: Reference,
  { rows }: Evidence,
  count: number,
): Component[] {
  const dimension = components[0].mean.length;
  const mixture = new Mixture(components, reference);
  const shortfalls = rows.map((point) => {
    const parent = mixture.likeliest(point);
    return { point, parent, logRatio: point[dimension] - mixture.predicted(parent) };
  });
  shortfalls.sort((first, second) => second.logRatio - first.logRatio);

  // Spread over the worst tenth, since the very worst are often one sticky point.
  const stride = Math.max(Math.floor(shortfalls.length / 10 / count), 1);
  const picked = shortfalls.filter((_, rank) => rank % stride === stride >> 1).slice(0, count);
  const added = picked.map(({ point, parent }) => ({
    logMass: components[parent].logMass - 2,
    mean: point.slice(0, dimension),
    factor: components[parent].factor.map((entry) => entry * 0.5 ** (2 / Math.max(dimension, 2))),
  }));
  return [...components, ...added];
}

export function heaviest(components: Component[], most: number, leastShare: number): Component[] {
  const sorted = components.toSorted((first, second) => second.logMass - first.logMass).slice(0, most);
  const shares = normalise(Float64Array.from(sorted, ({ logMass }) => logMass));
  return sorted.filter((_, index) => shares[index] >= leastShare);
}
