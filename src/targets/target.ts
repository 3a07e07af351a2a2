import { InputError } from "../core/input-error.js";
import type { Model, Recipe } from "../core/model.js";
import { requireChoice } from "../core/validate.js";
import { ContinuousTarget } from "./continuous.js";
import type { ContinuousDefinition, DiscreteDefinition } from "./definition.js";
import { DiscreteTarget } from "./discrete.js";
import { withFunctionsAsText } from "./portable.js";

const COMMON_FIELDS = ["initial", "observables", "data", "portable"];
const CONTINUOUS_FIELDS = ["dimension", "logDensity", "logLikelihood", "prior", "bounds", "names"];
const DISCRETE_FIELDS = ["energy", "move", "energyLevels", "logStateCount"];

/** `origin` says how another thread finds the same definition, if it came from a file. */
export function targetFrom(definition: unknown, name: string, origin?: Recipe): Model {
  if (typeof definition !== "object" || definition === null) {
    throw new InputError(
      `${name} must be an object such as { dimension, logDensity }, not ${typeof definition}`,
    );
  }
  const isDiscrete = DISCRETE_FIELDS.some((field) => field in definition) && !("dimension" in definition);
  const fields = [...(isDiscrete ? DISCRETE_FIELDS : CONTINUOUS_FIELDS), ...COMMON_FIELDS];
  for (const key of Object.keys(definition)) requireChoice("field of a target", key, fields);

  const model = isDiscrete
    ? new DiscreteTarget(definition as DiscreteDefinition, name)
    : new ContinuousTarget(definition as ContinuousDefinition, name);
  if (origin) return Object.assign(model, { recipe: origin, parameters: origin });
  if ((definition as ContinuousDefinition).portable)
    model.recipe = { kind: "portable", ...withFunctionsAsText(definition) };
  return model;
}

/** A model from your own density, or from your own states with an energy and a move. */
export function target<Data = undefined, Dimension extends number = number>(
  definition: ContinuousDefinition<Data, Dimension>,
): Model;
export function target<State, Data = undefined>(definition: DiscreteDefinition<State, Data>): Model;
export function target(definition: unknown): Model {
  return targetFrom(definition, "the target");
}
