import { closest, distance } from "fastest-levenshtein";
import { InputError } from "./input-error.js";

const MOST_BETA = 1e6;
const MOST_LISTED = 40;

function show(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

export function withCommas(value: number): string {
  return Math.abs(value) < 1e15 ? value.toLocaleString("en-US") : value.toExponential(1);
}

export function requireInteger(name: string, value: unknown, least: number, most: number): number {
  if (value === undefined) throw new InputError(`${name} is required`);
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = `from ${withCommas(least)} to ${withCommas(most)}`;
  throw new InputError(`${name} must be a whole number ${range}, not ${show(value)}`);
}

export function requireNumber(name: string, value: unknown, least: number, most: number): number {
  if (value === undefined) throw new InputError(`${name} is required`);
  if (typeof value === "number" && value >= least && value <= most) return value;
  const range = `from ${withCommas(least)} to ${withCommas(most)}`;
  throw new InputError(`${name} must be a number ${range}, not ${show(value)}`);
}

export function requireChoice<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  const typed = String(value).toLowerCase();
  const nearest = closest(typed, choices);
  const isTypo = distance(typed, nearest) <= Math.min(Math.max(2, nearest.length / 3), nearest.length - 1);
  const listed = choices.length > MOST_LISTED ? [...choices.slice(0, MOST_LISTED), "…"] : choices;
  const advice = isTypo ? `did you mean ${nearest}?` : `choose from ${listed.join(", ")}`;
  throw new InputError(`unknown ${name} ${show(value)}; ${advice}`);
}

/** Catches misspelt options, which would otherwise fall back to a default in silence. */
export function requireKnownKeys(options: object, known: readonly string[]): void {
  for (const key of Object.keys(options)) requireChoice("option", key, known);
}

export function requireBeta(value: unknown): number {
  return requireNumber("beta", value, 0, MOST_BETA);
}

export function requireAscending(name: string, value: unknown, most: number): number[] {
  const rises = (item: number, index: number, list: number[]): boolean =>
    Number.isFinite(item) && (index === 0 || item > list[index - 1]);
  if (Array.isArray(value) && value.length <= most && value.every(rises)) return value;
  throw new InputError(
    `${name} must be a list of at most ${most} numbers in ascending order, not ${show(value)}`,
  );
}
