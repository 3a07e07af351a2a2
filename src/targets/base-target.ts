import { InputError } from "../core/input-error.js";
import type { Recipe } from "../core/model.js";
import { type Measured, Measures } from "./measures.js";

/** What continuous and discrete targets have in common: the user's observables, and no sites. */
export abstract class BaseTarget<Value> {
  readonly sites = 1;
  readonly observables: readonly string[];
  recipe?: Recipe;
  parameters: Recipe = { kind: "target" };
  protected readonly data: unknown;
  protected readonly measures: Measures<Value>;

  constructor(
    readonly description: string,
    builtIn: readonly string[],
    definition: Measured<Value>,
  ) {
    this.data = definition.data;
    this.measures = new Measures(["energy", ...builtIn], definition);
    this.observables = this.measures.names;
  }

  get move(): never {
    throw new InputError(
      "this sampler updates the sites of a spin model, and a user's target has none; try auto",
    );
  }
}
