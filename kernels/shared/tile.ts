// Dense products in tiles of 4 × 4 doubles, whose eight accumulators stay in registers.

export const TILE: usize = 4;
/** Bytes in one step of a packed operand: a column of the left one, or a row of the right one. */
export const STEP_BYTES: usize = 32;

/** target += left × right, for packed operands of `depth` steps. */
export function addTileProduct(
  target: usize,
  rowBytes: usize,
  left: usize,
  right: usize,
  depth: usize,
): void {
  const second = target + rowBytes;
  const third = second + rowBytes;
  const fourth = third + rowBytes;
  let firstLow = v128.load(target);
  let firstHigh = v128.load(target, 16);
  let secondLow = v128.load(second);
  let secondHigh = v128.load(second, 16);
  let thirdLow = v128.load(third);
  let thirdHigh = v128.load(third, 16);
  let fourthLow = v128.load(fourth);
  let fourthHigh = v128.load(fourth, 16);
  for (const end = left + depth * STEP_BYTES; left < end; left += STEP_BYTES, right += STEP_BYTES) {
    const low = v128.load(right);
    const high = v128.load(right, 16);
    let factor = v128.load64_splat(left);
    firstLow = f64x2.add(firstLow, f64x2.mul(factor, low));
    firstHigh = f64x2.add(firstHigh, f64x2.mul(factor, high));
    factor = v128.load64_splat(left, 8);
    secondLow = f64x2.add(secondLow, f64x2.mul(factor, low));
    secondHigh = f64x2.add(secondHigh, f64x2.mul(factor, high));
    factor = v128.load64_splat(left, 16);
    thirdLow = f64x2.add(thirdLow, f64x2.mul(factor, low));
    thirdHigh = f64x2.add(thirdHigh, f64x2.mul(factor, high));
    factor = v128.load64_splat(left, 24);
    fourthLow = f64x2.add(fourthLow, f64x2.mul(factor, low));
    fourthHigh = f64x2.add(fourthHigh, f64x2.mul(factor, high));
  }
  v128.store(target, firstLow);
  v128.store(target, firstHigh, 16);
  v128.store(second, secondLow);
  v128.store(second, secondHigh, 16);
  v128.store(third, thirdLow);
  v128.store(third, thirdHigh, 16);
  v128.store(fourth, fourthLow);
  v128.store(fourth, fourthHigh, 16);
}
