import { InputError } from "../core/input-error.js";
import { cellNumber } from "./cell-number.js";
import { quoted, shown } from "./shown.js";

/** A square matrix as its nonzero entries, with rows and columns counted from 0. */
export interface MatrixEntries {
  size: number;
  entries: [row: number, column: number, value: number][];
  labels?: string[];
}

/** A decimal, a fraction such as 1/3 or a percentage such as 12.5%; otherwise NaN. */
export function entryNumber(cell: string): number {
  if (cell.endsWith("%")) return cellNumber(cell.slice(0, -1).trim()) / 100;
  const slash = cell.indexOf("/");
  if (slash < 0) return cellNumber(cell);
  return cellNumber(cell.slice(0, slash).trim()) / cellNumber(cell.slice(slash + 1).trim());
}

export function requireEntry(cell: string, line: number): number {
  const value = entryNumber(cell);
  if (cell === "") throw new InputError(`line ${line} has an empty cell; write 0 for no transition`);
  if (!Number.isFinite(value)) throw new InputError(`line ${line}: ${quoted(cell)} is not a number`);
  // Reading 1e-400 as zero would silently cut the chain in two.
  if (Math.abs(value) < 1e-307 && /^[^de/]*[1-9]/i.test(cell)) {
    throw new InputError(`line ${line}: ${shown(cell)} is too small for a double; the limit is 1e-307`);
  }
  return value;
}
