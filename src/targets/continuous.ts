import { InputError } from "../core/input-error.js";
import type { Path, Target } from "../core/path.js";
import type { Random } from "../core/random.js";
import { requireInteger, withCommas } from "../core/validate.js";
import { BaseTarget } from "./base-target.js";
import { ContinuousWalkers } from "./continuous-walkers.js";
import type { ContinuousDefinition, Measure } from "./definition.js";
import { returnedFault, runawayFault, threwFault } from "./fault.js";
import { requireFunction } from "./measures.js";
import { referenceOf } from "./prior.js";
import { diagonalShape } from "./random-walk.js";
import { type Pairs, type Reference, requirePairs } from "./reference.js";

const MOST_DIMENSIONS = 200;
const MOST_START_TRIES = 100_000;
const NEAR_TRIES = 1000;
/** Beyond so many of the reference's scales, a formula may overflow where the density is as good as zero. */
const REMOTE = 10;
const STRAYED = 1e8;
const FARTHEST = 1e100;
const FIRST_STEP = 0.02;

/** The coordinates, the energy, then the log of the prior; tempering keeps its reference in that last place. */
export type Point = Float64Array;

function requireList<Item>(
  name: string,
  list: ArrayLike<Item>,
  count: number,
  kind: string,
  holds: (item: Item) => boolean,
): Item[] {
  if (typeof list === "object" && list?.length === count && Array.from(list).every(holds))
    return Array.from(list);
  throw new InputError(`the target's ${name} must be a list of ${count} ${kind}`);
}

function namesOf({ dimension, names }: ContinuousDefinition): string[] {
  requireInteger("the target's dimension", dimension, 1, MOST_DIMENSIONS);
  if (!names) return Array.from({ length: dimension }, (_, axis) => `x${axis}`);
  return requireList("names", names, dimension, "strings", (name) => typeof name === "string" && name !== "");
}

/** A user's density on real coordinates. */
export class ContinuousTarget extends BaseTarget<number[]> implements Target<Point> {
  readonly dimension: number;
  readonly reference: Reference;
  readonly starts: readonly string[];
  /** Calls of the user's density on this thread. */
  evaluations = 0;
  private readonly densityName: string;
  private readonly density: Measure<number[], unknown>;
  private readonly argument: number[];
  private readonly initial?: number[];
  /** A draw beyond these casts doubt on the density. */
  private readonly horizons: Float64Array;
  /** Bounds that the prior does not know of. */
  private readonly extraBounds?: Pairs;

  constructor(definition: ContinuousDefinition, name: string) {
    super(
      `${name} in ${definition.dimension} dimension${definition.dimension === 1 ? "" : "s"}`,
      namesOf(definition),
      definition,
    );
    const { dimension, logDensity, logLikelihood, prior, initial } = definition;
    if (logDensity ? logLikelihood || prior : !logLikelihood || !prior) {
      throw new InputError("a target needs either logDensity, or both logLikelihood and prior");
    }
    const everywhere = Array(dimension).fill([-Infinity, Infinity]);
    const bounds = requirePairs(
      "bounds",
      definition.bounds ?? everywhere,
      dimension,
      "[low, high]",
      (low, high) => low < high,
    );
    this.dimension = dimension;
    this.densityName = logDensity ? "logDensity" : "logLikelihood";
    this.density = requireFunction(this.densityName, logDensity ?? logLikelihood);
    this.initial =
      initial === undefined
        ? undefined
        : requireList("initial", initial, dimension, "finite numbers", Number.isFinite);
    this.reference = referenceOf(definition, bounds);
    const { centres, scales, isFactor } = this.reference;
    this.horizons = Float64Array.from(scales, (scale, axis) =>
      isFactor ? Infinity : Math.abs(centres[axis]) + STRAYED * scale,
    );
    this.extraBounds = prior && definition.bounds;
    this.starts = initial ? ["scattered", "initial"] : ["scattered"];
    this.argument = Array(dimension).fill(0.5);
  }

  emptyPoint(): Point {
    return new Float64Array(this.dimension + 2);
  }

  private argumentAt(point: Point): number[] {
    for (let axis = 0; axis < this.dimension; axis++) this.argument[axis] = point[axis];
    return this.argument;
  }

  private isOutOfBounds(point: Point): boolean {
    return this.extraBounds?.some(([low, high], axis) => point[axis] < low || point[axis] > high) === true;
  }

  /** The energy to give a point at which the density returned no usable number, if that can be forgiven. */
  private excuse(value: unknown, point: Point, isExploring: boolean): number {
    const { centres, scales, isFactor } = this.reference;
    const lost = this.argument.findIndex((_, axis) => !Number.isFinite(point[axis]));
    if (lost >= 0 && !isFactor) throw runawayFault(this.observables[1 + lost]);
    const isRemote = this.argument.some(
      (_, axis) => Math.abs(point[axis] - centres[axis]) > REMOTE * scales[axis],
    );
    if (isExploring && !isFactor && isRemote && typeof value === "number") return Infinity;
    throw returnedFault(this.densityName, value, this.argumentAt(point));
  }

  /** Fills in a point's energy and prior. `isExploring` says that the point is not a step from a typical one. */
  evaluate(point: Point, isExploring: boolean): void {
    const { dimension } = this;
    const logPrior = this.reference.logFactor(point);
    point[dimension] = Infinity;
    point[dimension + 1] = logPrior;
    if (logPrior === -Infinity || (this.extraBounds && this.isOutOfBounds(point))) return;
    this.evaluations++;
    let value: number;
    try {
      value = this.density(this.argumentAt(point), this.data);
    } catch (error) {
      throw threwFault(this.densityName, error, this.argumentAt(point));
    }
    point[dimension] =
      typeof value === "number" && value < Infinity ? -value : this.excuse(value, point, isExploring);
  }

  /** The unnormalised log density of the target at an evaluated point. */
  logTarget(point: Point, beta: number): number {
    const energy = point[this.dimension];
    if (energy === Infinity) return -Infinity;
    return point[this.dimension + 1] - beta * energy;
  }

  private pullIn(point: Point): void {
    const { centres, scales } = this.reference;
    for (let axis = 0; axis < this.dimension; axis++) {
      point[axis] = centres[axis] + scales[axis] * Math.atan((point[axis] - centres[axis]) / scales[axis]);
    }
  }

  start(phase: string, random: Random): Point {
    const point = this.emptyPoint();
    const { initial, reference } = this;
    for (let attempt = 0; attempt < MOST_START_TRIES; attempt++) {
      const isInitial = initial && (phase === "initial" ? attempt === 0 : attempt === NEAR_TRIES);
      if (isInitial) point.set(initial);
      else reference.draw(point, random);
      // The far tails of a mere guide are worth a try only once nearer points have failed.
      if (!isInitial && !reference.isFactor && attempt < NEAR_TRIES) this.pullIn(point);
      try {
        this.evaluate(point, !isInitial);
      } catch (error) {
        throw new InputError(
          `${(error as Error).message} (at step 0, while placing a chain at its ${phase} start)`,
          { cause: error },
        );
      }
      if (point[this.dimension] < Infinity) return point;
    }
    const tried = `${withCommas(MOST_START_TRIES)} points tried`;
    throw new InputError(
      `the density is zero at all ${tried}; give an initial point at which it is positive`,
    );
  }

  energy(point: Point): number {
    return point[this.dimension];
  }

  /** A chain has strayed far along an axis. That is a fault if the density falls too slowly beyond to have an integral. */
  private requireDecay(point: Point, axis: number): void {
    const stretch = Math.max(FARTHEST / Math.abs(point[axis]), 1);
    const beyond = point.map((value, other) =>
      Math.abs(value) > this.horizons[other] ? stretch * value : value,
    );
    this.evaluate(beyond, true);
    if (!(this.energy(beyond) - this.energy(point) > Math.log(stretch) + 1))
      throw runawayFault(this.observables[1 + axis]);
  }

  observe(point: Point, values: Float64Array): void {
    values[0] = point[this.dimension];
    for (let axis = 0; axis < this.dimension; axis++) {
      values[1 + axis] = point[axis];
      if (!(Math.abs(point[axis]) <= this.horizons[axis])) this.requireDecay(point, axis);
    }
    if (this.measures.areAny) this.measures.write(this.argumentAt(point), values);
  }

  configuration(point: Point): Float64Array {
    return point.slice(0, this.dimension);
  }

  initialShape(): Float64Array {
    return diagonalShape(this.reference.scales, FIRST_STEP);
  }

  path(beta: number): Path<Point> {
    const { reference } = this;
    if (beta === 0 && !reference.isFactor)
      throw new InputError("at beta = 0 a density needs a prior or finite bounds");
    return {
      logReferenceMass: reference.logMass,
      isThermal: reference.isFactor,
      initialProposal: () => this.initialShape(),
      walkers: (weights, capacity) => new ContinuousWalkers(this, beta, weights, capacity),
    };
  }
}
