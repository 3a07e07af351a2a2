import { InvalidArgumentError } from "commander";
import { typedDuration, typedNumber } from "../formats/typed-values.js";

/** Commander adds the flag's name only to its own kind of error. */
export function forFlag<Value>(parse: (text: string) => Value): (text: string) => Value {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw error instanceof SyntaxError ? new InvalidArgumentError(error.message) : error;
    }
  };
}

export const parseNumber = forFlag(typedNumber);
export const parseDuration = forFlag(typedDuration);

export function parseList(text: string): string[] {
  return text.split(",").map((item) => item.trim());
}
