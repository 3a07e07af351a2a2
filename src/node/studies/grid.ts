import { InputError } from "../../core/input-error.js";
import { requireChoice, requireInteger, withCommas } from "../../core/validate.js";
import { MEASURE_NAMES } from "../../exact/mixing/options.js";
import { typedDuration } from "../../formats/typed-values.js";
import { MODEL_KINDS } from "../../models/registry.js";
import { definitionOf } from "../../run/options.js";
import { samplerNamed } from "../../samplers/registry.js";
import { isTargetFile } from "./identity.js";
import {
  checkedTable,
  isOfType,
  type KeyType,
  POINT_KEYS,
  parsedAs,
  requireType,
  SAMPLER_KEYS,
} from "./keys.js";
import type { Parameters, StudyCommand } from "./stored-study.js";

const MOST_POINTS = 100_000;
/** Steps are rounded to this, so that 0.1 + 0.2 is the point 0.3. */
const RANGE_DIGITS = 12;
const RANGE_KEYS = { from: "number", to: "number", count: "number", step: "number" } as const;

type Value = Parameters[string];

function rangeOf(key: string, table: object): number[] {
  const { from, to, count, step } = checkedTable<Record<string, number | undefined>>(
    table,
    RANGE_KEYS,
    `key of ${key}`,
  );
  if (from === undefined || to === undefined || (count === undefined) === (step === undefined)) {
    throw new InputError(`the range of ${key} needs from, to, and either count or step`);
  }
  const rounded = (value: number): number => Number(value.toPrecision(RANGE_DIGITS));
  const length = count ?? 1 + Math.floor(rounded((to - from) / (step as number)));
  requireInteger(`the number of values of ${key}`, length, 1, MOST_POINTS);
  const stride = step ?? (to - from) / Math.max(length - 1, 1);
  return Array.from({ length }, (_, index) => {
    const value = from + index * stride;
    if (Number.isInteger(value)) return value;
    return rounded(from) === -rounded(index * stride) ? 0 : rounded(value);
  });
}

/** A list is an axis, unless the key itself takes a list: then a list of lists is. */
function valuesOf(key: string, type: KeyType, given: unknown): Value[] {
  if (type === "number" && isOfType("table", given)) return rangeOf(key, given as object);
  if (type === "numbers" && isOfType("table", given)) return [rangeOf(key, given as object)];
  const takesList = type === "numbers" || type === "texts";
  const values = Array.isArray(given) && (!takesList || given.some(Array.isArray)) ? given : [given];
  if (values.length === 0) throw new InputError(`${key} has no values`);
  for (const value of values) {
    requireType(key, type, value);
    if (key === "model" && !isTargetFile(value)) requireChoice(key, value, MODEL_KINDS);
    if (key === "measure") for (const name of [value].flat()) requireChoice(key, name, MEASURE_NAMES);
  }
  return type === "duration" ? values.map((value) => parsedAs(key, value, typedDuration)) : values;
}

/** So that samplers can share a grid, each is given only its own options. */
function withOwnOptions(command: StudyCommand, parameters: Parameters): Parameters {
  const name = parameters.sampler as string | undefined;
  const sampler = command === "mixing" ? samplerNamed(name ?? "metropolis") : definitionOf(name);
  const applies = (key: string): boolean =>
    !(key in SAMPLER_KEYS) || key in (sampler?.options ?? {}) || (command === "mixing" && key === "levels");
  return Object.fromEntries(Object.entries(parameters).filter(([key]) => applies(key)));
}

/** Every combination of the values, with the last key varying fastest. */
export function gridOf(
  command: StudyCommand,
  entries: [string, unknown][],
): { axes: string[]; grid: Parameters[] } {
  const lists = entries.map(([key, given]) => ({
    key,
    values: valuesOf(key, POINT_KEYS[command][key], given),
  }));
  const size = lists.reduce((product, { values }) => product * values.length, 1);
  if (size > MOST_POINTS)
    throw new InputError(`a study may have ${withCommas(MOST_POINTS)} points, not ${withCommas(size)}`);

  let combinations: Parameters[] = [{}];
  for (const { key, values } of lists) {
    combinations = combinations.flatMap((sofar) => values.map((value) => ({ ...sofar, [key]: value })));
  }
  const trimmed = combinations.map((parameters) => withOwnOptions(command, parameters));
  const grid = [...new Map(trimmed.map((parameters) => [JSON.stringify(parameters), parameters])).values()];
  const unused = lists.find(({ key }) => !grid.some((parameters) => key in parameters));
  if (unused) throw new InputError(`${unused.key} is an option of none of the study's samplers`);
  return { axes: lists.filter(({ values }) => values.length > 1).map(({ key }) => key), grid };
}
