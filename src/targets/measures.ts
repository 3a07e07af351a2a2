import { InputError } from "../core/input-error.js";
import { callGuarded, returnedFault } from "./fault.js";

const MOST_OBSERVABLES = 1000;

type Observable<Value> = (value: Value, data: unknown) => number | boolean;

export interface Measured<Value> {
  observables?: Record<string, Observable<Value>>;
  data?: unknown;
}

export function requireFunction<Kind>(name: string, value: Kind | undefined): Kind {
  if (typeof value === "function") return value;
  throw new InputError(`the target's ${name} must be a function, not ${typeof value}`);
}

/** A user's observables, which follow those that are built in. */
export class Measures<Value> {
  readonly names: readonly string[];
  private readonly own: [name: string, measure: Observable<Value>][];
  private readonly data: unknown;

  constructor(builtIn: readonly string[], { observables = {}, data }: Measured<Value>) {
    this.data = data;
    this.own = Object.entries(observables).map(([name, measure]) => [name, requireFunction(name, measure)]);
    this.names = [...builtIn, ...Object.keys(observables)];
    if (this.names.length > MOST_OBSERVABLES)
      throw new InputError(`a target may have ${MOST_OBSERVABLES} observables, not ${this.names.length}`);
    const repeated = this.names.find((name, index) => this.names.indexOf(name) < index);
    if (repeated !== undefined)
      throw new InputError(`the name ${JSON.stringify(repeated)} is used twice in the target`);
  }

  get areAny(): boolean {
    return this.own.length > 0;
  }

  write(value: Value, values: Float64Array): void {
    const first = values.length - this.own.length;
    for (let index = 0; index < this.own.length; index++) {
      const [name, measure] = this.own[index];
      const measured = callGuarded(name, measure, value, this.data);
      if (typeof measured !== "boolean" && !Number.isFinite(measured))
        throw returnedFault(name, measured, value);
      values[first + index] = Number(measured);
    }
  }
}
