// A block is a table of doubles: one row of `rowBytes` for each state, one column for each sample.
import { addEightDots } from "./shared/eight-dots";

/** Shares this far below a sample's largest, in logarithm, count as zero. */
const NEGLIGIBLE: f64 = -50;
/** Adding this rounds to an integer and leaves it, plus the exponent's bias, in the lowest bits. */
const ROUNDER: f64 = 6755399441055744 + 1023;

function cubic(at: v128, constant: f64, linear: f64, quadratic: f64, leading: f64): v128 {
  const lower = f64x2.add(f64x2.splat(constant), f64x2.mul(at, f64x2.splat(linear)));
  const upper = f64x2.add(f64x2.splat(quadratic), f64x2.mul(at, f64x2.splat(leading)));
  return f64x2.add(lower, f64x2.mul(f64x2.mul(at, at), upper));
}

/** e^x for x from NEGLIGIBLE to 0, as 2^n e^rest, to a relative 1e-14. */
function exp(exponent: v128): v128 {
  const rounded = f64x2.add(f64x2.mul(exponent, f64x2.splat(Math.LOG2E)), f64x2.splat(ROUNDER));
  const twos = f64x2.sub(rounded, f64x2.splat(ROUNDER));
  const rest = f64x2.sub(exponent, f64x2.mul(twos, f64x2.splat(Math.LN2)));
  // Taylor's series in three independent parts, which the processor can overlap.
  const first = inline.always(cubic(rest, 1, 1, 1.0 / 2, 1.0 / 6));
  const second = inline.always(cubic(rest, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040));
  const third = inline.always(cubic(rest, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800));
  const square = f64x2.mul(rest, rest);
  const fourth = f64x2.mul(square, square);
  const sum = f64x2.add(first, f64x2.mul(fourth, f64x2.add(second, f64x2.mul(fourth, third))));
  return f64x2.mul(sum, i64x2.shl(rounded, 52));
}

/** Turns a row of potentials into `offset` − potential, and raises `peaks` to it. */
export function toLogTerms(row: usize, rowBytes: usize, offset: f64, peaks: usize): void {
  const offsets = f64x2.splat(offset);
  for (let column: usize = 0; column < rowBytes; column += 16) {
    const logTerm = f64x2.sub(offsets, v128.load(row + column));
    v128.store(row + column, logTerm);
    v128.store(peaks + column, f64x2.pmax(v128.load(peaks + column), logTerm));
  }
}

/** Turns a row of log terms into terms relative to `peaks`, and adds them to `totals`. False if all are zero. */
export function toTerms(row: usize, rowBytes: usize, peaks: usize, totals: usize): bool {
  let hasTerms = false;
  for (let column: usize = 0; column < rowBytes; column += 16) {
    const exponent = f64x2.sub(v128.load(row + column), v128.load(peaks + column));
    let term = f64x2.gt(exponent, f64x2.splat(NEGLIGIBLE));
    if (v128.any_true(term)) {
      hasTerms = true;
      term = v128.and(term, inline.always(exp(exponent)));
      v128.store(totals + column, f64x2.add(v128.load(totals + column), term));
    }
    v128.store(row + column, term);
  }
  return hasTerms;
}

/** Adds to `sums` the dot products of a row, weighted by column, with the first `rowCount` rows from itself on. */
export function addProducts(
  row: usize,
  rowBytes: usize,
  rowCount: usize,
  weights: usize,
  spare: usize,
  sums: usize,
): void {
  for (let column: usize = 0; column < rowBytes; column += 16) {
    v128.store(spare + column, f64x2.mul(v128.load(row + column), v128.load(weights + column)));
  }
  for (let other: usize = 0; other < rowCount; other += 8) {
    addEightDots(spare, row + other * rowBytes, rowBytes, rowBytes, sums + 8 * other);
  }
}
