import { InputError } from "../core/input-error.js";
import { DecimalMarks } from "./decimal-marks.js";
import { gapRemover, type Row, readDelimited } from "./delimited.js";
import { entryNumber, type MatrixEntries, requireEntry } from "./matrix-entries.js";
import { shown } from "./shown.js";

const TOTAL = /^(grand |row |column )?(totals?|sums?)$/i;

interface Layout {
  body: Row[];
  header?: string[];
}

function isWord(cell: string): boolean {
  return Number.isNaN(entryNumber(cell));
}

function rowOfMedianWidth(rows: Row[]): Row {
  return rows.toSorted((first, second) => first.cells.length - second.cells.length)[rows.length >> 1];
}

/** Whether cells name states. Numbers do only if they cannot be taken for one more row or column of data. */
function areNames(cells: string[], body: Row[]): boolean {
  if (cells.every((cell) => cell !== "" && isWord(cell))) return true;
  const numbers = cells.map((cell) => entryNumber(cell));
  if (!cells.every((cell, index) => isWord(cell) || Number.isInteger(numbers[index]))) return false;
  if (new Set(cells).size < cells.length) return false;
  const countsUp = [0, 1].some((first) => numbers.every((number, index) => number === first + index));
  const hasFraction = (row: Row): boolean => row.cells.some((cell) => entryNumber(cell) % 1 > 0);
  return countsUp || body.some(hasFraction);
}

/** Finds the rows of numbers between any title and any footnote, and the header just above them. */
function findLayout(rows: Row[]): Layout {
  const isNumeric = ({ cells }: Row): boolean =>
    2 * cells.filter((cell) => isWord(cell)).length <= cells.length;
  const numeric = rows.filter(isNumeric);
  if (numeric.length === 0) throw new InputError("no rows of numbers were found");
  const width = rowOfMedianWidth(numeric).cells.length;
  const fits = (row: Row): boolean => isNumeric(row) && (row.cells.length >= width || !isWord(row.cells[0]));
  const first = rows.findIndex(fits);
  const body = rows.slice(first, rows.findLastIndex(fits) + 1);
  const [{ cells: top }, ...below] = body;
  const hasCorner = top.length < width || isWord(top[0]);
  const isExtraRow = below.length > 0 && below.length === (hasCorner ? width - 1 : width);
  if (isExtraRow && areNames(top.slice(-below.length), below)) return { body: below, header: top };
  return { body, header: rows[first - 1]?.cells };
}

function requireEvenRows(body: Row[]): void {
  const usual = rowOfMedianWidth(body);
  const odd = body.find(({ cells }) => cells.length !== usual.cells.length);
  if (!odd) return;
  throw new InputError(
    `line ${odd.line} has ${odd.cells.length} cells, but line ${usual.line} has ${usual.cells.length}`,
  );
}

function valuesOf(body: Row[], firstColumn: number): number[][] {
  const marks = new DecimalMarks();
  const values = body.map(({ line, cells }) =>
    cells.slice(firstColumn).map((cell) => {
      marks.see(cell, line);
      return requireEntry(cell, line);
    }),
  );
  marks.requireClear();
  return values;
}

/** The state of each column: by name where the header and the row labels name the same states. */
function columnStates(rowLabels: string[], header: string[]): number[] {
  const stateOf = new Map(rowLabels.map((label, state) => [label.toLowerCase(), state]));
  const matched = header.map((label, column) =>
    label === rowLabels[column] ? column : stateOf.get(label.toLowerCase()),
  );
  if (!matched.includes(undefined) && new Set(matched).size === header.length) return matched as number[];
  const moved = matched.findIndex((state, column) => state !== undefined && state !== column);
  if (moved < 0 || header.every((label) => /^\d+$/.test(label))) return header.map((_, column) => column);
  throw new InputError(
    `the header and the row labels name different states, and put ${shown(header[moved])} in different places`,
  );
}

/** Reads a square table of numbers, with or without a title, a header and row labels. */
export function readDenseMatrix(text: string): MatrixEntries {
  const { rows } = readDelimited(text, ["#", "%"]);
  const withoutGaps = gapRemover(rows);
  const { body, header = [] } = findLayout(rows.map((row) => ({ ...row, cells: withoutGaps(row.cells) })));
  requireEvenRows(body);
  const size = body.length;
  const width = body[0].cells.length;
  const firstCells = body.map(({ cells }) => cells[0]);
  const hasRowLabels =
    width > 1 &&
    areNames(firstCells, body) &&
    (width === size + 1 || firstCells.every((cell) => isWord(cell)));
  const rowLabels = hasRowLabels ? firstCells : undefined;
  const total = [header.at(-1), rowLabels?.at(-1)].find((label) => label && TOTAL.test(label));
  if (total) throw new InputError(`remove the row or column "${total}": it is not a state`);
  const values = valuesOf(body, hasRowLabels ? 1 : 0);
  if (values[0].length !== size) {
    throw new InputError(
      `the matrix must be square, not ${size} × ${values[0].length} (lines ${body[0].line} to ${body[size - 1].line})`,
    );
  }

  const columnLabels = header.length === size || header.length === width ? header.slice(-size) : undefined;
  const states = rowLabels && columnLabels && columnStates(rowLabels, columnLabels);
  const entries: MatrixEntries["entries"] = [];
  values.forEach((cells, row) => {
    cells.forEach((value, column) => {
      if (value !== 0) entries.push([row, states?.[column] ?? column, value]);
    });
  });
  return { size, entries, labels: rowLabels ?? columnLabels };
}
