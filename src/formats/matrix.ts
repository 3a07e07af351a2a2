import { readDenseMatrix } from "./dense-matrix.js";
import type { MatrixEntries } from "./matrix-entries.js";
import { isMatrixMarket, readMatrixMarket } from "./matrix-market.js";

/** Reads a square matrix from Matrix Market text or from a table, telling them apart by content. */
export function readMatrix(text: string): MatrixEntries {
  return isMatrixMarket(text) ? readMatrixMarket(text) : readDenseMatrix(text);
}
