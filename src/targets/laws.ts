import { gamma, logGamma } from "../core/gamma.js";
import { InputError } from "../core/input-error.js";
import { normal } from "../core/normal.js";
import type { Random } from "../core/random.js";
import { requireChoice } from "../core/validate.js";
import { sumOf } from "../stats/moments.js";

const LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;
/** Below this shape, a law piles up against its edge more closely than a double can tell. */
const LEAST_SHAPE = 0.5;

/** A normalised law of the coordinates from `axis` on. */
export interface Law {
  /** How many coordinates it covers, if not one. */
  size?: number;
  logDensity(point: Float64Array, axis: number): number;
  draw(point: Float64Array, axis: number, random: Random): void;
}

function single(logDensity: (value: number) => number, draw: (random: Random) => number): Law {
  return {
    logDensity: (point, axis) => logDensity(point[axis]),
    draw(point, axis, random) {
      point[axis] = draw(random);
    },
  };
}

function logBell(mean: number, deviation: number): (value: number) => number {
  const logPeak = -Math.log(deviation) - LOG_ROOT_TWO_PI;
  return (value) => logPeak - ((value - mean) / deviation) ** 2 / 2;
}

/** All shares but the last, which is what they leave of 1. */
function dirichlet(shapes: number[]): Law {
  const size = shapes.length - 1;
  const logScale = shapes.reduce((rest, shape) => rest - logGamma(shape), logGamma(sumOf(shapes)));
  return {
    size,
    logDensity(point, axis) {
      let logDensity = logScale;
      let rest = 1;
      for (let part = 0; part <= size; part++) {
        const share = part < size ? point[axis + part] : rest;
        if (!(share > 0)) return -Infinity;
        logDensity += (shapes[part] - 1) * Math.log(share);
        rest -= share;
      }
      return logDensity;
    },
    draw(point, axis, random) {
      const parts = shapes.map((shape) => gamma(shape, random));
      const total = sumOf(parts);
      for (let part = 0; part < size; part++) point[axis + part] = parts[part] / total;
    },
  };
}

interface Kind {
  /** The parameters, in words. */
  form: string;
  holds(values: number[]): boolean;
  law(values: number[]): Law;
}

const hasSpread = (values: number[]): boolean => values.length === 2 && values[1] > 0;

const KINDS: Record<string, Kind> = {
  uniform: {
    form: "a finite [low, high]",
    holds: (values) => values.length === 2 && values[0] < values[1],
    law([low, high]) {
      const logHeight = -Math.log(high - low);
      return single(
        (value) => (value >= low && value <= high ? logHeight : -Infinity),
        (random) => low + random.uniform() * (high - low),
      );
    },
  },
  normal: {
    form: "[mean, standard deviation]",
    holds: hasSpread,
    law: ([mean, deviation]) =>
      single(logBell(mean, deviation), (random) => mean + deviation * normal(random)),
  },
  logNormal: {
    form: "[mean, standard deviation] of the logarithm",
    holds: hasSpread,
    law([mean, deviation]) {
      const bell = logBell(mean, deviation);
      return single(
        (value) => (value > 0 ? bell(Math.log(value)) - Math.log(value) : -Infinity),
        (random) => Math.exp(mean + deviation * normal(random)),
      );
    },
  },
  halfNormal: {
    form: "a positive scale",
    holds: (values) => values.length === 1 && values[0] > 0,
    law([scale]) {
      const bell = logBell(0, scale);
      return single(
        (value) => (value > 0 ? Math.LN2 + bell(value) : -Infinity),
        (random) => scale * Math.abs(normal(random)),
      );
    },
  },
  gamma: {
    form: `[shape, rate], with a shape of at least ${LEAST_SHAPE}`,
    holds: (values) => hasSpread(values) && values[0] >= LEAST_SHAPE,
    law([shape, rate]) {
      const logScale = shape * Math.log(rate) - logGamma(shape);
      return single(
        (value) => (value > 0 ? logScale + (shape - 1) * Math.log(value) - rate * value : -Infinity),
        (random) => gamma(shape, random) / rate,
      );
    },
  },
  dirichlet: {
    form: `two or more concentrations of at least ${LEAST_SHAPE}`,
    holds: (values) => values.length > 1 && values.every((value) => value >= LEAST_SHAPE),
    law: dirichlet,
  },
};

/** The law that an entry such as `{ normal: [0, 1] }` names. */
export function lawOf(entry: unknown, index: number): Law {
  const place = `entry ${index} of the target's prior`;
  const names = entry?.constructor === Object ? Object.keys(entry) : [];
  if (names.length !== 1) throw new InputError(`${place} must name one law, as { normal: [0, 1] } does`);
  const { form, holds, law } = KINDS[requireChoice("law", names[0], Object.keys(KINDS))];
  const values = Object.values(entry as object).flat();
  if (values.every(Number.isFinite) && holds(values)) return law(values);
  throw new InputError(`${place}, ${names[0]}, must be ${form}, not [${values}]`);
}
