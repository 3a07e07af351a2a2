import { InputError } from "../core/input-error.js";
import { isNumber } from "./cell-number.js";
import type { Row } from "./delimited.js";

const END = "(node|vertex|id|var|variable)";
const FROM = new RegExp(`^(source|src|from|tail|start|row|u|i|${END}[1au])${END}?(id)?$`);
const TO = new RegExp(`^(target|dst|dest|to|head|end|col|column|v|j|${END}[2bv])${END}?(id)?$`);
const WEIGHT = /^(edge)?(weights?|w|j|jij|coupling|value|cost|strength|bias)$/;
const DATED_TITLE = /^\d{4} \p{L}\D*$/u;
const LONGEST_PREAMBLE = 12;
const LONGEST_NAME = 100;

/** Where a table of edges begins, and which of its columns to read. */
export interface EdgeColumns {
  /** The file's first rows, less any title and header. */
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

function namedColumns({ line, cells }: Row, body: Row[]): EdgeColumns | undefined {
  const names = cells.map((cell) =>
    cell
      .slice(0, LONGEST_NAME)
      .toLowerCase()
      .replace(/\(.*\)|[\s_.-]/g, ""),
  );
  const from = names.findIndex((name) => FROM.test(name));
  const to = names.findIndex((name) => TO.test(name));
  if (from < 0 || to < 0 || cells.some(isNumber)) return undefined;
  // Vertices may well be called u and v.
  if (isMentioned(cells[from], body) || isMentioned(cells[to], body)) return undefined;
  const others = names.map((_, column) => column).filter((column) => column !== from && column !== to);
  const weight = others.find((column) => WEIGHT.test(names[column]));
  // A faulty first weight must be reported, not turn its column into one of remarks.
  const holdsNumbers = (column: number): boolean =>
    isNumber(body[0]?.cells[column]) ||
    2 * body.filter(({ cells }) => isNumber(cells[column])).length >= body.length;
  const numeric = others.filter((column) => !/^(id|index|)$/.test(names[column]) && holdsNumbers(column));
  if (weight === undefined && numeric.length > 1 && body.length > 0) {
    throw new InputError(`line ${line}: several columns hold numbers; name one of them "weight"`);
  }
  return { body, isNamed: true, from, to, weight: weight ?? numeric[0], width: cells.length };
}

/** Whether a row stands above the edges: it is shaped unlike them, and names none of their vertices. */
function isHeading({ cells }: Row, below: Row[]): boolean {
  const usual = below[below.length >> 1]?.cells;
  const isNumbered = (row: Row): boolean => row.cells.slice(0, 2).every(isNumber);
  if (!usual) return false;
  if (cells.slice(0, 2).some((cell) => !isNumber(cell) && isMentioned(cell, below))) return false;
  const isDated = DATED_TITLE.test(cells.join(" ")) && cells.length !== usual.length;
  if (isNumber(cells[0])) return isDated && isNumbered(below[0]) && !isMentioned(cells[0], below);
  if (cells.length !== usual.length) return true;
  if (isNumber(usual[2])) return !isNumber(cells[2]);
  return !isNumber(cells[1]) && below.length > 1 && below.every(isNumbered);
}

export function edgeColumns(head: Row[]): EdgeColumns {
  for (let index = 0; index < Math.min(head.length, LONGEST_PREAMBLE); index++) {
    const named = namedColumns(head[index], head.slice(index + 1));
    if (named) return named;
    if (head[index].cells.slice(0, 2).every(isNumber)) break;
  }
  const first = head.findIndex((row, index) => !isHeading(row, head.slice(index + 1)));
  const body = head.slice(first);
  const width = Math.min(Math.max(body[0]?.cells.length ?? 0, 2), 3);
  return { body, isNamed: false, from: 0, to: 1, weight: width === 3 ? 2 : undefined, width };
}
