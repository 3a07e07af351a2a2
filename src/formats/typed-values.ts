// Values as people type them, on a command line or in a study. A refusal is a SyntaxError, which names no key.

import { DECIMAL } from "./cell-number.js";

const SECONDS_IN: Record<string, number> = { "": 1, ms: 0.001, s: 1, m: 60, min: 60, h: 3600, d: 86400 };

/** Reads `12`, `2.8` or `1e6`. The library checks the range. */
export function typedNumber(text: string): number {
  if (!DECIMAL.test(text.trim())) throw new SyntaxError("Expected a number.");
  return Number(text);
}

/** Reads `10s`, `500ms`, `2m` or `1h` as seconds. */
export function typedDuration(text: string): number {
  const [, amount, unit] = /^(.*?)\s*([a-z]*)$/s.exec(text.trim().toLowerCase()) as RegExpExecArray;
  if (!DECIMAL.test(amount) || !Object.hasOwn(SECONDS_IN, unit)) {
    throw new SyntaxError("Expected a duration such as 10s, 500ms, 2m or 1h.");
  }
  return Number(amount) * SECONDS_IN[unit];
}

export function typedSides(text: string): number[] {
  const sides = text.split(/[x×]/i).map(Number);
  if (!sides.every((side) => side > 0)) throw new SyntaxError("Expected sides such as 64x64.");
  return sides;
}
