import { InputError } from "../core/input-error.js";

const LONGEST_STATE = 200;

/** A target's own code threw, or returned something unusable. The run adds where that happened. */
export class TargetFault extends InputError {
  replica?: number;
}

function describeValue(value: unknown): string {
  if (value instanceof Promise) {
    value.catch(() => {});
    return "a promise";
  }
  return typeof value === "string" ? `the text ${JSON.stringify(value)}` : String(value);
}

function describeState(state: unknown): string {
  const text = JSON.stringify(state, (_key, value) =>
    ArrayBuffer.isView(value) ? [...(value as Float64Array)] : value,
  );
  return text?.length > LONGEST_STATE ? `${text.slice(0, LONGEST_STATE)}…` : text;
}

export function returnedFault(name: string, value: unknown, state: unknown): TargetFault {
  return new TargetFault(`${name} returned ${describeValue(value)} at ${describeState(state)}`);
}

export function threwFault(name: string, error: unknown, state: unknown): TargetFault {
  const [firstLine] = String(error).split("\n");
  return new TargetFault(`${name} threw "${firstLine}" at ${describeState(state)}`, { cause: error });
}

export function runawayFault(coordinate: string): TargetFault {
  return new TargetFault(
    `the density seems to have no finite integral: a chain ran off along ${coordinate}; check its sign, or give bounds or a prior`,
  );
}

/** Calls a target's function, and turns whatever it throws into a fault. */
export function callGuarded<Value, Result>(
  name: string,
  measure: (value: Value, data: unknown) => Result,
  value: Value,
  data: unknown,
): Result {
  try {
    return measure(value, data);
  } catch (error) {
    throw threwFault(name, error, value);
  }
}

export function withReplica(error: unknown, replica: number): unknown {
  return error instanceof TargetFault ? Object.assign(error, { replica }) : error;
}
