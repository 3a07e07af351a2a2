import { InputError } from "../core/input-error.js";
import type { Row } from "./delimited.js";
import { RowReader, requirePromised } from "./row-reader.js";

export const MOST_ITEMS = 100_000;

export interface KnapsackInstance {
  values: Float64Array;
  weights: Float64Array;
  capacity: number;
}

function isWeightFirst(heading: Row | undefined): boolean {
  return /^(weight|size|w\b)/i.test(heading?.cells[0] ?? "");
}

/** Reads a row `n capacity`, then a row `value weight` for each item. A last row of n bits is a solution. */
export function readKnapsack(text: string): KnapsackInstance {
  const reader = new RowReader(text, ["#", "%"]);
  const [header, first] = reader.head.filter(({ cells }) => reader.isNumber(cells[0]));
  if (!header) throw new InputError("no rows of numbers were found");
  const pair = new Float64Array(2);
  reader.seek(header.line);
  reader.readNumbers(pair, "the number of items and the capacity");
  const items = reader.whole("the number of items", pair[0], 1, MOST_ITEMS);
  const capacity = pair[1];
  if (capacity < 0) reader.fail("the capacity must not be negative");

  const heading = reader.head.find(({ line }) => line > header.line && line < first?.line);
  if (heading && !heading.cells.some((cell) => reader.isNumber(cell))) reader.seek(heading.line);
  const rows: number[][] = [];
  let hasSolution = false;
  while (reader.next()) {
    if (rows.length === items && !hasSolution) {
      const cells = reader.cells();
      hasSolution = cells.length === items && cells.every((cell) => cell === "0" || cell === "1");
      if (hasSolution) continue;
    }
    reader.readNumbers(pair, "a value and a weight");
    if (pair.some((number) => number < 0)) reader.fail("values and weights must not be negative");
    rows.push(isWeightFirst(heading) ? [pair[1], pair[0]] : [pair[0], pair[1]]);
  }
  requirePromised(header.line, "items", items, rows.length);
  return {
    values: Float64Array.from(rows, ([value]) => value),
    weights: Float64Array.from(rows, ([, weight]) => weight),
    capacity,
  };
}
