import { InputError } from "../core/input-error.js";
import { withCommas } from "../core/validate.js";
import { readDenseMatrix } from "./dense-matrix.js";
import { type MatrixEntries, requireEntry } from "./matrix-entries.js";
import { isMatrixMarket, MatrixMarket } from "./matrix-market.js";

/** A Map holds no more. */
const MOST_LISTED = 16_000_000;

/** A symmetric file yields both triangles, and its diagonal once. */
function readSparseMatrix(text: string): MatrixEntries {
  const file = new MatrixMarket(text, requireEntry);
  const { size, isSymmetric } = file;
  const firstLine = new Map<number, number>();
  const entries: MatrixEntries["entries"] = [];
  const mirrored: MatrixEntries["entries"] = [];
  file.forEach((row, column, value, line) => {
    const key = isSymmetric && column > row ? column * size + row : row * size + column;
    if (firstLine.has(key))
      throw new InputError(
        `lines ${firstLine.get(key)} and ${line} both give entry (${row + 1}, ${column + 1})`,
      );
    if (firstLine.size === MOST_LISTED)
      throw new InputError(`line ${line}: a matrix may list at most ${withCommas(MOST_LISTED)} entries`);
    firstLine.set(key, line);
    if (value === 0) return;
    entries.push([row, column, value]);
    if (isSymmetric && row !== column) mirrored.push([column, row, value]);
  });
  return { size, entries: entries.concat(mirrored) };
}

/** Reads a square matrix from Matrix Market text or from a table, telling them apart by content. */
export function readMatrix(text: string): MatrixEntries {
  return isMatrixMarket(text) ? readSparseMatrix(text) : readDenseMatrix(text);
}
