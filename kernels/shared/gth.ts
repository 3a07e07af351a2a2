// Blocked Grassmann–Taksar–Heyman elimination of the leading states of a dense front.
//
// The front holds rates, row by row, with the killing rate as one more column and zeros padding it to whole
// tiles. Afterwards a pivot's row holds its jump probabilities, its column the rates into it, and its diagonal
// entry their divisor. Other diagonal entries collect self loops and are never read.
//
// Rates arrive scaled up to about 2^1000. Dropping rates below 1 and probabilities below 2^-1000 then keeps
// every product out of the subnormal range, where arithmetic is a hundred times slower.
import { addMultiple, read, sum, write } from "./doubles";
import { addTileProduct, STEP_BYTES, TILE } from "./tile";

/** Pivots applied in one pass over the front. Their rows stay in the second-level cache. */
export const PANEL: usize = 48;
const LEAST_PROBABILITY: f64 = 9.332636185032189e-302;

/** The panel's columns within the current four rows. */
const packedColumns = memory.data(<i32>(PANEL * STEP_BYTES), 16);

function withoutTinyRates(rates: v128): v128 {
  return v128.and(rates, f64x2.ge(rates, f64x2.splat(1)));
}

function columnPair(address: usize, rowBytes: usize): v128 {
  return v128.load64_lane(address + rowBytes, v128.load64_zero(address), 1);
}

/** Applies the pivots inside one tile to that tile, and packs its finished columns. */
function finishColumns(tile: usize, rowBytes: usize, columns: usize, rows: usize, pivots: usize): void {
  const lowerHalf = tile + 2 * rowBytes;
  for (let column: usize = 0; column < TILE; column++) {
    const offset = column << 3;
    let upper = columnPair(tile + offset, rowBytes);
    let lower = columnPair(lowerHalf + offset, rowBytes);
    for (let step: usize = 0, end = min(column, pivots) * STEP_BYTES; step < end; step += STEP_BYTES) {
      const probability = v128.load64_splat(rows + step + offset);
      upper = f64x2.add(upper, f64x2.mul(probability, v128.load(columns + step)));
      lower = f64x2.add(lower, f64x2.mul(probability, v128.load(columns + step, 16)));
    }
    upper = withoutTinyRates(upper);
    lower = withoutTinyRates(lower);
    v128.store(columns + column * STEP_BYTES, upper);
    v128.store(columns + column * STEP_BYTES, lower, 16);
    v128.store64_lane(tile + offset, upper, 0);
    v128.store64_lane(tile + rowBytes + offset, upper, 1);
    v128.store64_lane(lowerHalf + offset, lower, 0);
    v128.store64_lane(lowerHalf + rowBytes + offset, lower, 1);
  }
}

/** Turns the rates right of the diagonal into probabilities. The pivot is their sum: nothing is subtracted. */
function normaliseRow(row: usize, pivot: usize, width: usize, packedRow: usize): void {
  const total = sum(row + ((pivot + 1) << 3), width - pivot - 1);
  const inverse = f64x2.splat(total >= 1 ? 1 / total : 0);
  const least = f64x2.splat(LEAST_PROBABILITY);
  // An even pivot shares the first pair, and is put in place afterwards.
  write(row, pivot, 0);
  for (let column = (pivot + 1) & ~1; column < width; column += 2) {
    const exact = f64x2.mul(v128.load(row + (column << 3)), inverse);
    const probabilities = v128.and(exact, f64x2.ge(exact, least));
    v128.store(row + (column << 3), probabilities);
    v128.store(packedRow + (column / TILE) * PANEL * STEP_BYTES + ((column % TILE) << 3), probabilities);
  }
  write(row, pivot, total);
}

/** Passes a pivot's probabilities on to the rows below it in its own strip of four. */
function updateStrip(pivotRow: usize, pivot: usize, width: usize): void {
  const rowBytes = width << 3;
  const rest = (pivot + 1) << 3;
  for (let below: usize = 1; below < TILE - (pivot % TILE); below++) {
    const row = pivotRow + below * rowBytes;
    const rate = read(row, pivot);
    if (rate >= 1) addMultiple(row + rest, pivotRow + rest, rate, width - pivot - 1);
    else write(row, pivot, 0);
  }
}

/** Eliminates the pivots from `first` up to `end`. `packedRows` is scratch space for PANEL × width doubles. */
export function eliminatePanel(
  front: usize,
  size: usize,
  width: usize,
  first: usize,
  end: usize,
  packedRows: usize,
): void {
  const rowBytes = width << 3;
  for (let row = first; row < size; row += TILE) {
    const strip = front + row * rowBytes;
    const known = min(row, end);
    for (let column = first; column < width; column += TILE) {
      const tile = strip + (column << 3);
      const rows = packedRows + (column / TILE) * PANEL * STEP_BYTES;
      const depth = min(known, column) - first;
      if (depth > 0) addTileProduct(tile, rowBytes, packedColumns, rows, depth);
      if (column >= known) continue;
      const done = depth * STEP_BYTES;
      finishColumns(tile, rowBytes, packedColumns + done, rows + done, end - column);
    }
    for (let pivot = row; pivot < min(row + TILE, end); pivot++) {
      const pivotRow = front + pivot * rowBytes;
      normaliseRow(pivotRow, pivot, width, packedRows + (pivot - first) * STEP_BYTES);
      updateStrip(pivotRow, pivot, width);
    }
  }
}
