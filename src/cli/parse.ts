import { InvalidArgumentError } from "commander";

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const SECONDS_IN: Record<string, number> = { "": 1, ms: 0.001, s: 1, m: 60, min: 60, h: 3600, d: 86400 };

/** Reads `12`, `2.8` or `1e6`. The library checks the range. */
export function parseNumber(text: string): number {
  if (!DECIMAL.test(text.trim())) throw new InvalidArgumentError("Expected a number.");
  return Number(text);
}

export function parseList(text: string): string[] {
  return text.split(",").map((item) => item.trim());
}

/** Reads `10s`, `500ms`, `2m` or `1h` as seconds. */
export function parseDuration(text: string): number {
  const [, amount, unit] = /^(.*?)\s*([a-z]*)$/s.exec(text.trim().toLowerCase()) as RegExpExecArray;
  if (!DECIMAL.test(amount) || !Object.hasOwn(SECONDS_IN, unit)) {
    throw new InvalidArgumentError("Expected a duration such as 10s, 500ms, 2m or 1h.");
  }
  return Number(amount) * SECONDS_IN[unit];
}
