import { InputError } from "../core/input-error.js";
import type { Random } from "../core/random.js";

/** Without a prior, modes are sought on about this many times the size of the initial point, or of 1. */
const SEARCH_WIDTH = 10;

export type Pairs = readonly (readonly number[])[];

/** A proper density that covers the target and can be drawn from. Points may carry more entries at their end. */
export interface Reference {
  /** Whether it is a factor of the target, as a prior is. Otherwise it only guides the search. */
  readonly isFactor: boolean;
  /** ln of its integral. */
  readonly logMass: number;
  readonly centres: ArrayLike<number>;
  readonly scales: ArrayLike<number>;
  logDensity(point: Float64Array): number;
  /** What it adds to the log of the target: its log density if it is a factor, else 0 within the bounds. */
  logFactor(point: Float64Array): number;
  draw(point: Float64Array, random: Random): void;
}

export function requirePairs(
  name: string,
  pairs: unknown,
  count: number,
  shape: string,
  holds: (first: number, second: number) => boolean,
): Pairs {
  if (!Array.isArray(pairs) || pairs.length !== count) {
    throw new InputError(`the target's ${name} must list ${shape} for each of its ${count} coordinates`);
  }
  const bad = pairs.findIndex(
    (pair) =>
      pair?.length !== 2 ||
      typeof pair[0] !== "number" ||
      typeof pair[1] !== "number" ||
      !holds(pair[0], pair[1]),
  );
  if (bad < 0) return pairs;
  throw new InputError(`entry ${bad} of the target's ${name} must be ${shape}, not [${pairs[bad]}]`);
}

/** Uniform along coordinates with two bounds, and a wide Cauchy law, cut at any bound, along the others. */
export class BoundedReference implements Reference {
  readonly isFactor: boolean;
  readonly logMass: number;
  readonly centres: Float64Array;
  readonly scales: Float64Array;
  private readonly lows: Float64Array;
  private readonly highs: Float64Array;
  private readonly unbounded: Int32Array;
  /** No axis from this one on has a bound. */
  private readonly boundedAxes: number;
  private readonly logPeak: number;

  /** A box that is no prior has density 1, so that log Z is the plain integral over it. */
  constructor(bounds: Pairs, initial: ArrayLike<number>, isPrior: boolean) {
    this.lows = Float64Array.from(bounds, ([low]) => low);
    this.highs = Float64Array.from(bounds, ([, high]) => high);
    const widths = this.highs.map((high, axis) => high - this.lows[axis]);
    this.unbounded = Int32Array.from(widths.keys()).filter((axis) => widths[axis] === Infinity);
    this.centres = widths.map((width, axis) =>
      width < Infinity ? this.lows[axis] + width / 2 : initial[axis],
    );
    this.scales = widths.map((width, axis) =>
      width < Infinity ? width / 2 : SEARCH_WIDTH * Math.max(Math.abs(initial[axis]), 1),
    );
    const logVolume = widths.reduce((sum, width, axis) => {
      const angles = this.angle(axis, this.highs[axis]) - this.angle(axis, this.lows[axis]);
      return sum + Math.log(width < Infinity ? width : this.scales[axis] * angles);
    }, 0);
    this.boundedAxes = bounds.findLastIndex((pair) => pair.some(Number.isFinite)) + 1;
    this.isFactor = this.unbounded.length === 0;
    this.logMass = this.isFactor && !isPrior ? logVolume : 0;
    this.logPeak = this.logMass - logVolume;
  }

  private angle(axis: number, value: number): number {
    return Math.atan((value - this.centres[axis]) / this.scales[axis]);
  }

  logFactor(point: Float64Array): number {
    const { lows, highs } = this;
    for (let axis = 0; axis < this.boundedAxes; axis++) {
      if (!(point[axis] >= lows[axis] && point[axis] <= highs[axis])) return -Infinity;
    }
    return this.isFactor ? this.logPeak : 0;
  }

  logDensity(point: Float64Array): number {
    const { unbounded } = this;
    const logFactor = this.logFactor(point);
    if (this.isFactor || logFactor === -Infinity) return logFactor;
    let logDensity = this.logPeak;
    let product = 1;
    for (let index = 0; index < unbounded.length; index++) {
      const axis = unbounded[index];
      const distance = (point[axis] - this.centres[axis]) / this.scales[axis];
      product *= 1 + distance * distance;
      if (product < 1e100) continue;
      logDensity -= Math.log(product);
      product = 1;
    }
    return logDensity - Math.log(product);
  }

  draw(point: Float64Array, random: Random): void {
    const { lows, highs } = this;
    for (let axis = 0; axis < lows.length; axis++)
      point[axis] = lows[axis] + random.uniform() * (highs[axis] - lows[axis]);
    for (const axis of this.unbounded) {
      const least = this.angle(axis, lows[axis]);
      const angle = least + random.uniform() * (this.angle(axis, highs[axis]) - least);
      point[axis] = this.centres[axis] + this.scales[axis] * Math.tan(angle);
    }
  }
}
