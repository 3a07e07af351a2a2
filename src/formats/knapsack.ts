import { InputError } from "../core/input-error.js";
import { isNumber } from "./cell-number.js";
import { RowReader, requirePromised } from "./row-reader.js";

export const MOST_ITEMS = 100_000;
/** A header just above the items need only start so. Elsewhere, as in a comment, it must name both columns. */
const WEIGHT = /^(weight|size|w\b)/i;
const WEIGHT_THEN_VALUE = /^\W{0,20}(weight|size|w)s?[ \t,;|"]+(value|profit|price|v|p)s?\b/im;

export interface KnapsackInstance {
  values: Float64Array;
  weights: Float64Array;
  capacity: number;
}

/** Reads a row `n capacity`, then a row `value weight` for each item. A last row of n bits is a solution. */
export function readKnapsack(text: string): KnapsackInstance {
  const reader = new RowReader(text, ["#", "%"]);
  const [header, first] = reader.head.filter(({ cells }) => isNumber(cells[0]));
  if (!header) throw new InputError("no rows of numbers were found");
  const pair = new Float64Array(2);
  reader.seek(header.line);
  reader.readNumbers(pair, "the number of items and the capacity");
  const items = reader.whole("the number of items", pair[0], 1, MOST_ITEMS);
  const capacity = pair[1];
  if (capacity < 0) reader.fail("the capacity must not be negative");

  const heading = reader.head.find(({ line }) => line > header.line && line < first?.line);
  if (heading && !heading.cells.some(isNumber)) reader.seek(heading.line);
  const isWeightFirst = heading ? WEIGHT.test(heading.cells[0]) : WEIGHT_THEN_VALUE.test(text);
  const rows: number[][] = [];
  let hasSolution = false;
  while (reader.nextOf(rows.length, items)) {
    if (rows.length === items && !hasSolution) {
      const cells = reader.cells();
      hasSolution = cells.length === items && cells.every((cell) => cell === "0" || cell === "1");
      if (hasSolution) continue;
    }
    reader.readNumbers(pair, "a value and a weight");
    if (pair.some((number) => number < 0)) reader.fail("values and weights must not be negative");
    rows.push(isWeightFirst ? [pair[1], pair[0]] : [pair[0], pair[1]]);
  }
  requirePromised(header.line, "items", items, rows.length);
  return {
    values: Float64Array.from(rows, ([value]) => value),
    weights: Float64Array.from(rows, ([, weight]) => weight),
    capacity,
  };
}
