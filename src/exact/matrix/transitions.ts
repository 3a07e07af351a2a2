import { InputError } from "../../core/input-error.js";
import { withCommas } from "../../core/validate.js";
import { ChainBuilder, type SparseChain } from "../chain/index.js";
import type { LabelledMatrix } from "./input.js";

const ROW_SUM_TOLERANCE = 1e-9;
const NAMED_ROWS = 6;

export interface Transitions {
  chain: SparseChain;
  /** The diagonal as given. It decides periods and the bottom of the spectrum, and nothing else. */
  holding: Float64Array;
}

function sumsAlong({ size, entries }: LabelledMatrix, axis: 0 | 1): Float64Array {
  const sums = new Float64Array(size);
  for (const entry of entries) sums[entry[axis]] += entry[2];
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
  const advice = sumsAlong(matrix, 1).every(isOne)
    ? "the columns do, so use --transpose (or --normalise to divide each row by its sum)"
    : "use --normalise to divide each row by its sum";
  throw new InputError(`rows must sum to 1, but ${named.join(", ")}${others}; ${advice}`);
}

export function transposed(matrix: LabelledMatrix): LabelledMatrix {
  return { ...matrix, entries: matrix.entries.map(([row, column, value]) => [column, row, value]) };
}

/** Repeated entries add up. */
export function toTransitions(matrix: LabelledMatrix, normalise: boolean): Transitions {
  const { size, entries, labels } = matrix;
  const rowSums = sumsAlong(matrix, 0);
  const empty = rowSums.indexOf(0);
  if (empty >= 0)
    throw new InputError(`row ${labels[empty]} is all zero; an absorbing state has 1 on the diagonal`);
  const overflowing = rowSums.indexOf(Infinity);
  if (overflowing >= 0)
    throw new InputError(`the sum of row ${labels[overflowing]} is too large for a double`);
  if (!normalise) requireStochastic(matrix, rowSums);

  const byRow = entries.toSorted((first, second) => first[0] - second[0]);
  const builder = new ChainBuilder(size, entries.length);
  const holding = new Float64Array(size);
  for (const [index, [row, column, value]] of byRow.entries()) {
    const probability = normalise ? value / rowSums[row] : value;
    if (row === column) holding[row] += probability;
    builder.add(column, probability);
    if (byRow[index + 1]?.[0] !== row) builder.endRow();
  }
  return { chain: builder.build(), holding };
}
