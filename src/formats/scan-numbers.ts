import type { Separator } from "./delimited.js";

const [ZERO, POINT, MINUS] = [..."0.-"].map((character) => character.charCodeAt(0));
/** A whole number of this many digits and its power of ten are both exact, so their quotient is rounded correctly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

function shortDecimal(line: string, start: number, end: number): number {
  const first = line.charCodeAt(start) === MINUS ? start + 1 : start;
  if (end - first > EXACT_DIGITS) return Number.NaN;
  let whole = 0;
  let point = -1;
  for (let index = first; index < end; index++) {
    const code = line.charCodeAt(index);
    if (code >= ZERO && code <= ZERO + 9) whole = 10 * whole + (code - ZERO);
    else if (code === POINT && point < 0 && end - first > 1) point = index;
    else return Number.NaN;
  }
  const size = point < 0 ? whole : whole / POWERS_OF_TEN[end - point - 1];
  return end === first ? Number.NaN : first === start ? size : -size;
}

/**
 * Fills `numbers` from a line of just that many plain numbers, without building its cells: the common case of a
 * long table. Returns false for any other line, which `splitCells` and `cellNumber` can then read.
 */
export function scanNumbers(line: string, separator: Separator, numbers: Float64Array): boolean {
  let start = 0;
  for (let column = 0; column < numbers.length; column++) {
    if (start >= line.length) return false;
    const next = line.indexOf(separator, start);
    const end = next < 0 ? line.length : next;
    let value = shortDecimal(line, start, end);
    if (Number.isNaN(value)) {
      const cell = line.slice(start, end);
      // Number() also takes blanks and 0x1F, and neither has a point.
      value = cell.includes(".") ? Number(cell) : Number.NaN;
      if (Number.isNaN(value)) return false;
    }
    numbers[column] = value;
    start = end + 1;
  }
  return start >= line.length;
}
