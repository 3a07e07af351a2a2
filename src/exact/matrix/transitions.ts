import { InputError } from "../../core/input-error.js";
import { withCommas } from "../../core/validate.js";
import { ChainBuilder, type SparseChain } from "../chain/index.js";
import type { LabelledMatrix } from "./entry-list.js";

const ROW_SUM_TOLERANCE = 1e-9;
const NAMED_ROWS = 6;

export interface Transitions {
  chain: SparseChain;
  /** The diagonal as given. It decides periods and the bottom of the spectrum, and nothing else. */
  holding: Float64Array;
}

function sumsAlong({ labels, entries }: LabelledMatrix, axis: "rows" | "columns"): Float64Array {
  const { [axis]: places, values, count } = entries;
  const sums = new Float64Array(labels.length);
  for (let entry = 0; entry < count; entry++) sums[places[entry]] += values[entry];
  return sums;
}

function isOne(sum: number): boolean {
  return Math.abs(sum - 1) <= ROW_SUM_TOLERANCE;
}

function requireStochastic(matrix: LabelledMatrix, rowSums: Float64Array): void {
  const wrong = [...rowSums.keys()].filter((row) => !isOne(rowSums[row]));
  if (wrong.length === 0) return;
  const named = wrong
    .slice(0, NAMED_ROWS)
    .map((row) => `row ${matrix.labels[row]} sums to ${Number(rowSums[row].toPrecision(11))}`);
  const others =
    wrong.length > NAMED_ROWS ? ` and ${withCommas(wrong.length - NAMED_ROWS)} more are off` : "";
  const advice = sumsAlong(matrix, "columns").every(isOne)
    ? "the columns do, so use --transpose (or --normalise to divide each row by its sum)"
    : "use --normalise to divide each row by its sum";
  throw new InputError(`rows must sum to 1, but ${named.join(", ")}${others}; ${advice}`);
}

/** The entries' indices, row by row. */
function sortedByRow({ labels, entries: { rows, count } }: LabelledMatrix): Int32Array {
  const next = new Int32Array(labels.length + 1);
  for (let entry = 0; entry < count; entry++) next[rows[entry] + 1]++;
  for (let row = 1; row < labels.length; row++) next[row] += next[row - 1];
  const order = new Int32Array(count);
  for (let entry = 0; entry < count; entry++) order[next[rows[entry]]++] = entry;
  return order;
}

/** Repeated entries add up. */
export function toTransitions(matrix: LabelledMatrix, normalise: boolean): Transitions {
  const { entries, labels } = matrix;
  const rowSums = sumsAlong(matrix, "rows");
  const empty = rowSums.indexOf(0);
  if (empty >= 0)
    throw new InputError(`row ${labels[empty]} is all zero; an absorbing state has 1 on the diagonal`);
  const overflowing = rowSums.indexOf(Infinity);
  if (overflowing >= 0)
    throw new InputError(`the sum of row ${labels[overflowing]} is too large for a double`);
  if (!normalise) requireStochastic(matrix, rowSums);

  const { rows, columns, values, count } = entries;
  const byRow = sortedByRow(matrix);
  const builder = new ChainBuilder(labels.length, count);
  const holding = new Float64Array(labels.length);
  for (let index = 0; index < count; index++) {
    const entry = byRow[index];
    const row = rows[entry];
    const probability = normalise ? values[entry] / rowSums[row] : values[entry];
    if (row === columns[entry]) holding[row] += probability;
    builder.add(columns[entry], probability);
    if (index + 1 === count || rows[byRow[index + 1]] !== row) builder.endRow();
  }
  return { chain: builder.build(), holding };
}
