import { keepOneOfRowPairs } from "./halving.js";

const MOST_ROWS = 1024;
const LEAST_ROWS = 64;
const MOST_VALUES = 2 ** 19;

/** Rows taken at even intervals from a stream of any length. */
export interface ThinnedRows {
  width: number;
  values: Float64Array;
  count: number;
  interval: number;
  /** Steps left until the next row is due. */
  wait: number;
}

export function emptyRows(width: number): ThinnedRows {
  const rows = Math.max(Math.min(2 * Math.floor(MOST_VALUES / width / 2), MOST_ROWS), LEAST_ROWS);
  return { width, values: new Float64Array(rows * width), count: 0, interval: 1, wait: 1 };
}

/** Counts a step. Returns where in `values` to write its row, or −1 if it is not kept. */
export function nextRow(rows: ThinnedRows): number {
  if (--rows.wait > 0) return -1;
  const { values, width } = rows;
  if (rows.count * width === values.length) {
    rows.count /= 2;
    rows.interval *= 2;
    keepOneOfRowPairs(values, width, 0);
  }
  rows.wait = rows.interval;
  return rows.count++ * width;
}

/** The rows, less a share at the start. */
export function rowsOf({ values, width, count }: ThinnedRows, skippedShare = 0): Float64Array[] {
  const first = Math.floor(skippedShare * count);
  return Array.from({ length: count - first }, (_, row) =>
    values.subarray((first + row) * width, (first + row + 1) * width),
  );
}
