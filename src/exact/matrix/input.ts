import { InputError } from "../../core/input-error.js";
import { requireInteger } from "../../core/validate.js";
import { readMatrix } from "../../formats/matrix.js";
import type { MatrixEntries } from "../../formats/matrix-entries.js";
import { EntryList, type LabelledMatrix } from "./entry-list.js";

const MOST_STATES = 5_000_000;

/** Dense rows, sparse entries, or the text of a file. */
export type MatrixInput = readonly ArrayLike<number>[] | MatrixEntries | string;

function sparseForm(input: Exclude<MatrixInput, readonly unknown[]>): MatrixEntries {
  if (typeof input === "string") return readMatrix(input);
  if (Array.isArray(input?.entries) && input.entries.every(Array.isArray)) return input;
  throw new InputError("a matrix is an array of rows, { size, entries: [[row, column, value], …] }, or text");
}

function requireLabels(labels: string[], size: number): void {
  if (labels.length !== size) throw new InputError(`there are ${labels.length} labels for ${size} states`);
  const seen = new Set<string>();
  for (const label of labels) {
    if (seen.has(label)) throw new InputError(`two states are both named ${JSON.stringify(label)}`);
    seen.add(label);
  }
}

function numbered(size: number, first: number): string[] {
  requireInteger("the number of states", size, 1, MOST_STATES);
  return Array.from({ length: size }, (_, state) => String(first + state));
}

function addEntry({ labels, entries }: LabelledMatrix, row: number, column: number, value: number): void {
  if (!(Number.isFinite(value) && value >= 0)) {
    const advice = value < 0 && row === column ? "; for a generator Q, pass I + Q × (a short time step)" : "";
    throw new InputError(
      `entry (${labels[row]}, ${labels[column]}) is ${value}, which is not a probability${advice}`,
    );
  }
  if (value > 0) entries.add(row, column, value);
}

function fromRows(rows: readonly ArrayLike<number>[]): LabelledMatrix {
  const matrix = { labels: numbered(rows.length, 0), entries: new EntryList() };
  for (const [row, values] of rows.entries()) {
    if (values?.length !== rows.length) {
      throw new InputError(`the matrix must be square: row ${row} is not a list of ${rows.length} numbers`);
    }
    for (let column = 0; column < rows.length; column++) addEntry(matrix, row, column, values[column]);
  }
  return matrix;
}

/** Checks the shape and the entries. States without names are numbered: from 1 in text, from 0 in arrays. */
export function labelledMatrix(input: MatrixInput): LabelledMatrix {
  if (Array.isArray(input)) return fromRows(input);
  const { size, entries, labels } = sparseForm(input as MatrixEntries | string);
  const matrix = { labels: numbered(size, typeof input === "string" ? 1 : 0), entries: new EntryList() };
  if (labels) {
    matrix.labels = labels.map(String);
    requireLabels(matrix.labels, size);
  }
  for (const [row, column, value] of entries) {
    requireInteger("an entry's row", row, 0, size - 1);
    requireInteger("an entry's column", column, 0, size - 1);
    addEntry(matrix, row, column, value);
  }
  return matrix;
}
