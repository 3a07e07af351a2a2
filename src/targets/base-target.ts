import { InputError } from "../core/input-error.js";
import type { Recipe } from "../core/model.js";
import { callGuarded, returnedFault } from "./fault.js";

const MOST_OBSERVABLES = 1000;

type Observable<Value> = (value: Value, data: unknown) => number | boolean;

export function requireFunction<Kind>(name: string, value: Kind | undefined): Kind {
  if (typeof value === "function") return value;
  throw new InputError(`the target's ${name} must be a function, not ${typeof value}`);
}

/** What continuous and discrete targets have in common: the user's observables, and no sites. */
export abstract class BaseTarget<Value> {
  readonly sites = 1;
  readonly observables: readonly string[];
  recipe?: Recipe;
  parameters: Recipe = { kind: "target" };
  protected readonly data: unknown;
  private readonly measures: [name: string, measure: Observable<Value>][];

  constructor(
    readonly description: string,
    builtIn: readonly string[],
    { observables = {}, data }: { observables?: Record<string, Observable<Value>>; data?: unknown },
  ) {
    this.data = data;
    this.measures = Object.entries(observables).map(([name, measure]) => [
      name,
      requireFunction(name, measure),
    ]);
    this.observables = ["energy", ...builtIn, ...Object.keys(observables)];
    if (this.observables.length > MOST_OBSERVABLES) {
      throw new InputError(
        `a target may have ${MOST_OBSERVABLES} observables, not ${this.observables.length}`,
      );
    }
    const repeated = this.observables.find((name, index) => this.observables.indexOf(name) < index);
    if (repeated !== undefined)
      throw new InputError(`the name ${JSON.stringify(repeated)} is used twice in the target`);
  }

  get move(): never {
    throw new InputError(
      "this sampler updates the sites of a spin model, and a user's target has none; try auto",
    );
  }

  protected get hasMeasures(): boolean {
    return this.measures.length > 0;
  }

  /** Writes the user's observables, which come last. */
  protected measure(value: Value, values: Float64Array): void {
    const first = values.length - this.measures.length;
    for (let index = 0; index < this.measures.length; index++) {
      const [name, measure] = this.measures[index];
      const measured = callGuarded(name, measure, value, this.data);
      if (typeof measured !== "boolean" && !Number.isFinite(measured))
        throw returnedFault(name, measured, value);
      values[first + index] = Number(measured);
    }
  }
}
