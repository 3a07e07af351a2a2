import { InputError } from "../core/input-error.js";
import { Random, seededWords } from "../core/random.js";
import { requireChoice } from "../core/validate.js";
import { type ContinuousDefinition, type Prior, targetRandom } from "./definition.js";
import { callGuarded, returnedFault } from "./fault.js";
import { lawOf } from "./laws.js";
import { requireFunction } from "./measures.js";
import { BoundedReference, type Pairs, type Reference, requirePairs } from "./reference.js";

const SCALE_DRAWS = 101;

type Normalised = Pick<Reference, "logDensity" | "draw">;

/** Takes the prior's centres and scales from the quartiles of a few draws. */
function asFactor({ logDensity, draw }: Normalised, dimension: number): Reference {
  const pilot = new Random(seededWords(0));
  const points = Array.from({ length: SCALE_DRAWS }, () => new Float64Array(dimension));
  for (const point of points) draw(point, pilot);
  const quantiles = (share: number): Float64Array =>
    points[0].map(
      (_, axis) => Float64Array.from(points, (point) => point[axis]).sort()[Math.floor(share * SCALE_DRAWS)],
    );
  const lower = quantiles(0.25);
  const scales = quantiles(0.75).map((upper, axis) => upper - lower[axis] || 1);
  return {
    isFactor: true,
    logMass: 0,
    centres: quantiles(0.5),
    scales,
    logDensity,
    logFactor: logDensity,
    draw,
  };
}

function independentPrior(entries: readonly unknown[], dimension: number): Normalised {
  const laws = Array.from(entries, lawOf);
  const axes = [0];
  for (const { size = 1 } of laws) axes.push(axes[axes.length - 1] + size);
  if (axes[laws.length] !== dimension) {
    const hint = laws.some(({ size }) => size) ? "; a dirichlet of K shares covers K − 1" : "";
    throw new InputError(
      `the target's prior must cover ${dimension} coordinate${dimension === 1 ? "" : "s"}, not ${axes[laws.length]}${hint}`,
    );
  }
  return {
    logDensity(point) {
      let sum = 0;
      for (let index = 0; index < laws.length; index++) sum += laws[index].logDensity(point, axes[index]);
      return sum;
    },
    draw(point, random) {
      for (let index = 0; index < laws.length; index++) laws[index].draw(point, axes[index], random);
    },
  };
}

function customPrior(prior: Extract<Prior, { draw: unknown }>, dimension: number, data: unknown): Normalised {
  const logDensity = requireFunction("prior.logDensity", prior.logDensity);
  const draw = requireFunction("prior.draw", prior.draw);
  const argument = Array<number>(dimension).fill(0.5);
  return {
    draw(point, random) {
      const drawn = callGuarded("prior.draw", draw, targetRandom(random), data);
      if (drawn?.length !== dimension)
        throw new InputError(`prior.draw must return ${dimension} numbers, not ${drawn}`);
      point.set(drawn);
    },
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
  if (Array.isArray(prior)) return asFactor(independentPrior(prior, dimension), dimension);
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
  if (!("normal" in prior))
    return asFactor(customPrior(prior as Extract<Prior, { draw: unknown }>, dimension, data), dimension);
  const isLaw = (mean: number, deviation: number): boolean =>
    deviation > 0 && Number.isFinite(mean + deviation);
  const pairs = requirePairs("normal prior", prior.normal, dimension, "[mean, standard deviation]", isLaw);
  return asFactor(
    independentPrior(
      pairs.map((normal) => ({ normal })),
      dimension,
    ),
    dimension,
  );
}
