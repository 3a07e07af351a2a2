import { InputError } from "../core/input-error.js";
import type { Row } from "./delimited.js";
import type { RowReader } from "./row-reader.js";

const END = "(node|vertex|id|var|variable)";
const FROM = new RegExp(`^(source|src|from|tail|start|row|u|i|${END}[1au])${END}?(id)?$`);
const TO = new RegExp(`^(target|dst|dest|to|head|end|col|column|v|j|${END}[2bv])${END}?(id)?$`);
const WEIGHT = /^(edge)?(weights?|w|j|jij|coupling|value|cost|strength|bias)$/;
const LONGEST_PREAMBLE = 12;

/** Where a table of edges begins, and which of its columns to read. */
export interface EdgeColumns {
  /** The rows of the reader's head, less any title and header. */
  body: Row[];
  /** Whether a header names the columns. */
  isNamed: boolean;
  from: number;
  to: number;
  weight?: number;
  width: number;
}

function isMentioned(name: string, rows: Row[]): boolean {
  return rows.some(({ cells }) => cells[0] === name || cells[1] === name);
}

function namedColumns({ line, cells }: Row, body: Row[], reader: RowReader): EdgeColumns | undefined {
  const names = cells.map((cell) => cell.toLowerCase().replace(/\(.*\)|[\s_.-]/g, ""));
  const from = names.findIndex((name) => FROM.test(name));
  const to = names.findIndex((name) => TO.test(name));
  if (from < 0 || to < 0 || cells.some((cell) => reader.isNumber(cell))) return undefined;
  // Vertices may well be called u and v.
  if (isMentioned(cells[from], body) || isMentioned(cells[to], body)) return undefined;
  const others = names.map((_, column) => column).filter((column) => column !== from && column !== to);
  const weight = others.find((column) => WEIGHT.test(names[column]));
  const numeric = others.filter(
    (column) => !/^(id|index|)$/.test(names[column]) && reader.isNumber(body[0]?.cells[column]),
  );
  if (weight === undefined && numeric.length > 1) {
    throw new InputError(`line ${line}: several columns hold numbers; name one of them "weight"`);
  }
  return { body, isNamed: true, from, to, weight: weight ?? numeric[0], width: cells.length };
}

/** Whether a row stands above the edges: it is shaped unlike them, and names none of their vertices. */
function isHeading({ cells }: Row, below: Row[], reader: RowReader): boolean {
  const last = below.at(-1)?.cells;
  if (!last || reader.isNumber(cells[0])) return false;
  if (cells.slice(0, 2).some((cell) => !reader.isNumber(cell) && isMentioned(cell, below))) return false;
  if (cells.length !== last.length) return true;
  if (reader.isNumber(last[2])) return !reader.isNumber(cells[2]);
  const isNumbered = (row: Row): boolean => row.cells.slice(0, 2).every((cell) => reader.isNumber(cell));
  return !reader.isNumber(cells[1]) && below.length > 1 && below.every(isNumbered);
}

export function edgeColumns(reader: RowReader): EdgeColumns {
  const { head } = reader;
  for (let index = 0; index < Math.min(head.length, LONGEST_PREAMBLE); index++) {
    const named = namedColumns(head[index], head.slice(index + 1), reader);
    if (named) return named;
    if (head[index].cells.slice(0, 2).every((cell) => reader.isNumber(cell))) break;
  }
  const first = head.findIndex((row, index) => !isHeading(row, head.slice(index + 1), reader));
  const body = head.slice(first);
  const width = Math.min(Math.max(body[0]?.cells.length ?? 0, 2), 3);
  return { body, isNamed: false, from: 0, to: 1, weight: width === 3 ? 2 : undefined, width };
}
