/** What is left when equal terms of opposite signs are summed in different orders. */
const ROUNDING = 1e-12;

/** One sparse row, as its terms arrive. Terms are negative only in an odd sector. */
export class RowSum {
  private readonly sums: Float64Array;
  private readonly magnitudes: Float64Array;
  private readonly touched: Int32Array;
  private count = 0;

  constructor(size: number) {
    this.sums = new Float64Array(size);
    this.magnitudes = new Float64Array(size);
    this.touched = new Int32Array(size);
  }

  add(column: number, term: number): void {
    if (term === 0) return;
    if (this.magnitudes[column] === 0) this.touched[this.count++] = column;
    this.sums[column] += term;
    this.magnitudes[column] += Math.abs(term);
  }

  /** Hands over each entry that did not cancel, and leaves the row empty. */
  drain(take: (column: number, sum: number) => void): void {
    const { sums, magnitudes, touched } = this;
    for (let entry = 0; entry < this.count; entry++) {
      const column = touched[entry];
      if (Math.abs(sums[column]) > ROUNDING * magnitudes[column]) take(column, sums[column]);
      sums[column] = 0;
      magnitudes[column] = 0;
    }
    this.count = 0;
  }
}
