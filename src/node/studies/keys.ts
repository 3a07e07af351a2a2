import { InputError } from "../../core/input-error.js";
import { requireChoice } from "../../core/validate.js";
import { typedNumber } from "../../formats/typed-values.js";
import { SAMPLERS } from "../../samplers/registry.js";
import { MODEL_PARAMETERS } from "../model-parameters.js";
import type { StudyCommand } from "./stored-study.js";

export type KeyType = "number" | "numbers" | "text" | "texts" | "flag" | "duration" | "table";

export const SAMPLER_KEYS: Record<string, KeyType> = Object.fromEntries(
  SAMPLERS.flatMap(({ options = {} }) => Object.entries(options).map(([key, { type }]) => [key, type])),
);

const MODEL_KEYS: Record<string, KeyType> = {
  model: "text",
  ...Object.fromEntries(
    Object.entries(MODEL_PARAMETERS).map(([key, [, , parse]]) => [
      key,
      parse === typedNumber ? "number" : "text",
    ]),
  ),
  beta: "number",
};

/** The keys that can vary from point to point. */
export const POINT_KEYS: Record<StudyCommand, Record<string, KeyType>> = {
  sample: {
    ...MODEL_KEYS,
    sampler: "text",
    seed: "number",
    sweeps: "number",
    time: "duration",
    chains: "number",
    start: "text",
    exactCheck: "flag",
    reweight: "numbers",
    thin: "number",
    configurations: "flag",
    ...SAMPLER_KEYS,
  },
  exact: MODEL_KEYS,
  mixing: {
    ...MODEL_KEYS,
    sampler: "text",
    measure: "texts",
    escapeTo: "number",
    sitesPerLevel: "number",
    ...SAMPLER_KEYS,
  },
};

const isText = (value: unknown): boolean => typeof value === "string";
const TYPES: Record<KeyType, [inWords: string, accepts: (value: unknown) => boolean]> = {
  number: ["a number", Number.isFinite],
  numbers: ["a list of numbers", (value) => Array.isArray(value) && value.every(Number.isFinite)],
  text: ["text in quotes", isText],
  texts: ["a list of texts in quotes", (value) => [value].flat().every(isText)],
  flag: ["true or false", (value) => typeof value === "boolean"],
  duration: ['a duration such as "10s"', (value) => isText(value) || Number.isFinite(value)],
  table: ["a table", (value) => Object.prototype.toString.call(value) === "[object Object]"],
};

export function isOfType(type: KeyType, value: unknown): boolean {
  return TYPES[type][1](value);
}

export function requireType(key: string, type: KeyType, value: unknown): void {
  if (!isOfType(type, value))
    throw new InputError(`${key} must be ${TYPES[type][0]}, not ${JSON.stringify(value)}`);
}

/** A table's entries under their known names. `disorder-seed` and `disorder_seed` stand for `disorderSeed`. */
export function knownEntries(
  table: object,
  known: Record<string, KeyType>,
  what = "key",
): [string, unknown][] {
  const seen = new Set<string>();
  const given = Object.entries(table).filter(([, value]) => value !== undefined);
  return given.map(([typed, value]) => {
    const camelCase = typed.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());
    const key = requireChoice(what, Object.hasOwn(known, camelCase) ? camelCase : typed, Object.keys(known));
    if (seen.has(key)) throw new InputError(`${key} is given twice`);
    seen.add(key);
    return [key, value];
  });
}

/** A table whose keys each take one value. */
export function checkedTable<Table>(table: object, known: Record<string, KeyType>, what: string): Table {
  const entries = knownEntries(table, known, what);
  for (const [key, value] of entries) requireType(key, known[key], value);
  return Object.fromEntries(entries) as Table;
}

/** Adds the key's name to a parser's refusal. */
export function parsedAs<Value>(key: string, value: unknown, parse: (text: string) => Value): Value {
  try {
    return parse(String(value));
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${key} = ${JSON.stringify(value)}: ${(error as Error).message}`);
  }
}
