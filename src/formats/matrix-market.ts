import { InputError } from "../core/input-error.js";
import { type Row, readDelimited } from "./delimited.js";
import { type MatrixEntries, requireEntry } from "./matrix-entries.js";

const BANNER = /^\W*%MatrixMarket\b(.*)/im;
const SUPPORTED = /^matrix (coordinate|array) (real|double|integer|pattern) (general|symmetric)$/;

type Entry = MatrixEntries["entries"][number];
type ReadCell = (cell: string, line: number) => number;

export function isMatrixMarket(text: string): boolean {
  return BANNER.test(text.slice(0, 4096));
}

function requireCount(found: number, promised: number): void {
  if (found !== promised)
    throw new InputError(`the size line promises ${promised} entries, but the file has ${found}`);
}

function coordinateEntries(
  rows: Row[],
  size: number,
  isPattern: boolean,
  isSymmetric: boolean,
  read: ReadCell,
): Entry[] {
  const firstLine = new Map<number, number>();
  return rows.map(({ line, cells }) => {
    if (cells.length !== (isPattern ? 2 : 3)) {
      throw new InputError(
        `line ${line} must hold a row, a column${isPattern ? "" : ", a value"} and nothing else`,
      );
    }
    const [row, column, value = 1] = cells.map((cell) => read(cell, line));
    if (![row, column].every((index) => Number.isInteger(index) && index >= 1 && index <= size)) {
      throw new InputError(`line ${line}: rows and columns run from 1 to ${size}, not (${row}, ${column})`);
    }
    const key = isSymmetric && column > row ? column * size + row : row * size + column;
    if (firstLine.has(key)) {
      throw new InputError(`lines ${firstLine.get(key)} and ${line} both give entry (${row}, ${column})`);
    }
    firstLine.set(key, line);
    return [row - 1, column - 1, value];
  });
}

/** Array form runs down each column in turn; a symmetric one starts each column at the diagonal. */
function arrayEntries(rows: Row[], size: number, isSymmetric: boolean, read: ReadCell): Entry[] {
  const values = rows.flatMap(({ line, cells }) => cells.map((cell) => read(cell, line)));
  requireCount(values.length, isSymmetric ? (size * (size + 1)) / 2 : size * size);
  const entries: Entry[] = [];
  for (let column = 0, next = 0; column < size; column++) {
    for (let row = isSymmetric ? column : 0; row < size; row++) entries.push([row, column, values[next++]]);
  }
  return entries;
}

export function matrixMarketType(text: string): Record<"isArray" | "isPattern" | "isSymmetric", boolean> {
  const banner = (
    BANNER.exec(text)?.[1]
      .toLowerCase()
      .match(/[a-z-]+/g) ?? []
  ).join(" ");
  const [, layout, field, symmetry] = SUPPORTED.exec(banner) ?? [];
  if (!layout) {
    throw new InputError(
      `Matrix Market type "${banner}" is not read; it must be a real, integer or pattern matrix, general or symmetric`,
    );
  }
  return {
    isArray: layout === "array",
    isPattern: field === "pattern",
    isSymmetric: symmetry === "symmetric",
  };
}

/** Reads a square Matrix Market file. A symmetric one yields both triangles, and its diagonal once. */
export function readMatrixMarket(text: string): MatrixEntries {
  const { isArray, isPattern, isSymmetric } = matrixMarketType(text);
  const { separator, rows } = readDelimited(text, ["%", "#"]);
  const read: ReadCell = (cell, line) => requireEntry(cell, separator, line);
  const [size, columns, count] = rows[0]?.cells.map((cell) => read(cell, rows[0].line)) ?? [];
  if (rows[0]?.cells.length !== (isArray ? 2 : 3) || !Number.isInteger(size)) {
    throw new InputError(
      `the Matrix Market size line must give ${isArray ? "rows and columns" : "rows, columns and entries"}`,
    );
  }
  if (size !== columns) throw new InputError(`the matrix must be square, not ${size} × ${columns}`);
  const body = rows.slice(1);
  if (!isArray) requireCount(body.length, count);
  const listed = isArray
    ? arrayEntries(body, size, isSymmetric, read)
    : coordinateEntries(body, size, isPattern, isSymmetric, read);
  const entries = listed.filter(([, , value]) => value !== 0);
  const offDiagonal = isSymmetric ? entries.filter(([row, column]) => row !== column) : [];
  return {
    size,
    entries: entries.concat(offDiagonal.map(([row, column, value]): Entry => [column, row, value])),
  };
}
