// Multiplies dense stochastic matrices whose side is a multiple of four.
import { read, write } from "./shared/doubles";
import { addTileProduct, TILE } from "./shared/tile";

// Scaling one operand up by 2^1000 keeps products of tiny probabilities out of the slow subnormal range.
const SCALE: f64 = 1.0715086071862673e301;

/** Rounding would otherwise double the error of the row sums at every squaring. */
function normaliseRow(row: usize, side: usize): void {
  let total: f64 = 0;
  for (let column: usize = 0; column < side; column++) total += read(row, column);
  for (let column: usize = 0; column < side; column++) {
    const value = read(row, column);
    write(row, column, value >= 1 ? value / total : 0);
  }
}

/** The leading `rows` of first × second. `scratch` has room for two matrices. */
export function multiply(
  first: usize,
  rows: usize,
  second: usize,
  result: usize,
  side: usize,
  scratch: usize,
): void {
  const rowBytes = side << 3;
  const left = scratch;
  const right = scratch + side * rowBytes;
  for (let outer: usize = 0; outer < side; outer++) {
    const lane = (outer - (outer % TILE)) * side + (outer % TILE);
    for (let inner: usize = 0; inner < side; inner++) {
      write(left, lane + inner * TILE, read(first, outer * side + inner) * SCALE);
      write(right, lane + inner * TILE, read(second, inner * side + outer));
    }
  }
  memory.fill(result, 0, side * rowBytes);
  for (let row: usize = 0; row < rows; row += TILE) {
    for (let column: usize = 0; column < side; column += TILE) {
      const tile = result + row * rowBytes + (column << 3);
      addTileProduct(tile, rowBytes, left + row * rowBytes, right + column * rowBytes, side);
    }
  }
  for (let row: usize = 0; row < rows; row++) normaliseRow(result + row * rowBytes, side);
}
