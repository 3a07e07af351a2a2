// A record of bounded size makes room by halving: its rows, each of `width` numbers, move into its first half.

/** Each pair of rows becomes its sum. The second half is cleared, to be added to. */
export function sumRowPairs(rows: Float64Array, width: number): void {
  const half = rows.length / 2;
  for (let row = 0; row < half; row += width) {
    for (let column = 0; column < width; column++)
      rows[row + column] = rows[2 * row + column] + rows[2 * row + width + column];
  }
  rows.fill(0, half);
}

/** Of each pair of rows, the first (0) or the second (1) is kept. */
export function keepOneOfRowPairs(rows: Float64Array, width: number, kept: 0 | 1): void {
  for (let row = 0; row < rows.length / 2; row += width) {
    const source = 2 * row + kept * width;
    rows.copyWithin(row, source, source + width);
  }
}
