import { normal } from "../core/normal.js";
import type { Random } from "../core/random.js";

/** The random numbers on offer to a target's own code. Using no others keeps a run reproducible. */
export interface TargetRandom {
  /** Uniform on [0, 1). */
  uniform(): number;
  /** A whole number from 0 to `limit − 1`. */
  below(limit: number): number;
  normal(): number;
}

export function targetRandom(random: Random): TargetRandom {
  return {
    uniform: () => random.uniform(),
    below: (limit) => random.below(limit),
    normal: () => normal(random),
  };
}

/** Every function of a target gets its `data` as the last argument. */
export type Measure<Value, Data> = (value: Value, data: Data) => number;

interface CommonFields<Value, Data> {
  /** More quantities to estimate. A boolean counts as 0 or 1, so its mean is a probability. */
  observables?: Record<string, (value: Value, data: Data) => number | boolean>;
  data?: Data;
  /** Promises that the functions use nothing but their arguments and globals, so that threads can copy them. */
  portable?: boolean;
}

/** The law of one coordinate, or for `dirichlet` of several. */
export type PriorLaw =
  /** [low, high] */
  | { uniform: readonly number[] }
  /** [mean, standard deviation] */
  | { normal: readonly number[] }
  /** [mean, standard deviation] of the logarithm */
  | { logNormal: readonly number[] }
  | { halfNormal: number }
  /** [shape, rate] */
  | { gamma: readonly number[] }
  /** K concentrations, for K − 1 coordinates: the last share is what the others leave of 1. */
  | { dirichlet: readonly number[] };

/** A tuple where the dimension is a small literal, so that reading a coordinate gives a number. */
type Coordinates<Dimension extends number, Known extends number[] = []> = number extends Dimension
  ? number[]
  : Known["length"] extends Dimension
    ? [...Known, ...number[]]
    : Known["length"] extends 40
      ? number[]
      : Coordinates<Dimension, [...Known, number]>;

export type Prior<Data = unknown> =
  /** Independent laws, in the order of the coordinates. */
  | readonly PriorLaw[]
  | { uniform: readonly (readonly number[])[] }
  /** A mean and a standard deviation for each coordinate. */
  | { normal: readonly (readonly number[])[] }
  /** Any normalised density that can be drawn from. */
  | { logDensity: Measure<number[], Data>; draw(random: TargetRandom, data: Data): ArrayLike<number> };

/** Give either `logDensity`, or `logLikelihood` and `prior`. */
export interface ContinuousDefinition<Data = unknown, Dimension extends number = number>
  extends CommonFields<Coordinates<Dimension>, Data> {
  dimension: Dimension;
  /** Up to a constant, and −Infinity where the density is zero. The array is reused between calls. */
  logDensity?: Measure<Coordinates<Dimension>, Data>;
  logLikelihood?: Measure<Coordinates<Dimension>, Data>;
  prior?: Prior<Data>;
  initial?: ArrayLike<number>;
  /** The least and greatest value of each coordinate. Either may be infinite. */
  bounds?: readonly (readonly number[])[];
  names?: readonly string[];
}

/** A state is any plain data. */
export interface DiscreteDefinition<State = unknown, Data = unknown> extends CommonFields<State, Data> {
  initial: State | ((random: TargetRandom, data: Data) => State);
  /** Infinity forbids a state. */
  energy: Measure<State, Data>;
  /** Returns a new state, or null to stay. Going from x to y must be as likely as going from y to x. */
  move(state: State, random: TargetRandom, data: Data): State | null;
  /** Every possible energy is `low` plus a multiple of `step`, up to `high`. Flat-histogram samplers need this. */
  energyLevels?: { low: number; high: number; step?: number };
  /** ln of the number of allowed states, from which log Z follows. */
  logStateCount?: number;
}
