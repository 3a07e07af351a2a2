import { InputError } from "../../core/input-error.js";

export function requireNumbers(name: string, given: unknown, fewest: number, most: number): number[] {
  const numbers =
    Array.isArray(given) || ArrayBuffer.isView(given) ? Array.from(given as ArrayLike<number>) : [];
  if (numbers.length >= fewest && numbers.length <= most && numbers.every(Number.isFinite)) return numbers;
  throw new InputError(
    `${name} must be a list of ${fewest === most ? most : `${fewest} to ${most}`} finite numbers`,
  );
}
