import { InputError } from "../core/input-error.js";
import { normal } from "../core/normal.js";
import { Random, seededWords } from "../core/random.js";
import { requireChoice } from "../core/validate.js";
import { requireFunction } from "./base-target.js";
import { type ContinuousDefinition, type Prior, targetRandom } from "./definition.js";
import { callGuarded, returnedFault } from "./fault.js";

/** Without a prior, modes are sought on about this many times the size of the initial point, or of 1. */
const SEARCH_WIDTH = 10;
const SCALE_DRAWS = 101;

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
class BoundedReference implements Reference {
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

type Normalised = Pick<Reference, "centres" | "scales" | "logDensity" | "draw">;

function asFactor(prior: Normalised): Reference {
  return { ...prior, isFactor: true, logMass: 0, logFactor: prior.logDensity };
}

function normalPrior(pairs: Pairs): Normalised {
  const centres = Float64Array.from(pairs, ([mean]) => mean);
  const scales = Float64Array.from(pairs, ([, deviation]) => deviation);
  const logPeak = scales.reduce((sum, scale) => sum - Math.log(scale * Math.sqrt(2 * Math.PI)), 0);
  return {
    centres,
    scales,
    logDensity(point) {
      let squares = 0;
      for (let axis = 0; axis < centres.length; axis++)
        squares += ((point[axis] - centres[axis]) / scales[axis]) ** 2;
      return logPeak - squares / 2;
    },
    draw(point, random) {
      for (let axis = 0; axis < centres.length; axis++)
        point[axis] = centres[axis] + scales[axis] * normal(random);
    },
  };
}

function customPrior(prior: Extract<Prior, { draw: unknown }>, dimension: number, data: unknown): Normalised {
  const logDensity = requireFunction("prior.logDensity", prior.logDensity);
  const drawPoint = requireFunction("prior.draw", prior.draw);
  const draw = (point: Float64Array, random: Random): void => {
    const drawn = callGuarded("prior.draw", drawPoint, targetRandom(random), data);
    if (drawn?.length !== dimension)
      throw new InputError(`prior.draw must return ${dimension} numbers, not ${drawn}`);
    point.set(drawn);
  };
  const pilot = new Random(seededWords(0));
  const points = Array.from({ length: SCALE_DRAWS }, () => new Float64Array(dimension));
  for (const point of points) draw(point, pilot);
  const quantiles = (share: number): Float64Array =>
    points[0].map(
      (_, axis) => Float64Array.from(points, (point) => point[axis]).sort()[Math.floor(share * SCALE_DRAWS)],
    );
  const lower = quantiles(0.25);
  const argument = Array<number>(dimension).fill(0.5);
  return {
    centres: quantiles(0.5),
    scales: quantiles(0.75).map((upper, axis) => upper - lower[axis] || 1),
    draw,
    logDensity(point) {
      for (let axis = 0; axis < dimension; axis++) argument[axis] = point[axis];
      const value = callGuarded("prior.logDensity", logDensity, argument, data);
      if (typeof value === "number" && value < Infinity) return value;
      throw returnedFault("prior.logDensity", value, argument);
    },
  };
}

export function referenceOf(
  { dimension, prior, initial, data }: ContinuousDefinition,
  bounds: Pairs,
): Reference {
  if (!prior) {
    const start = initial ?? bounds.map(([low, high]) => Math.min(Math.max(0, low), high));
    return new BoundedReference(bounds, start, false);
  }
  for (const key of Object.keys(prior))
    requireChoice("kind of prior", key, ["uniform", "normal", "logDensity", "draw"]);
  if ("uniform" in prior) {
    const isRange = (low: number, high: number): boolean => low < high && high - low < Infinity;
    return new BoundedReference(
      requirePairs("uniform prior", prior.uniform, dimension, "a finite [low, high]", isRange),
      [],
      true,
    );
  }
  if (!("normal" in prior)) return asFactor(customPrior(prior, dimension, data));
  const isLaw = (mean: number, deviation: number): boolean =>
    deviation > 0 && Number.isFinite(mean + deviation);
  return asFactor(
    normalPrior(requirePairs("normal prior", prior.normal, dimension, "[mean, standard deviation]", isLaw)),
  );
}
