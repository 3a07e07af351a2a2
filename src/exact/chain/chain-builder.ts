import type { SparseChain } from "./sparse-chain.js";

/** Builds a chain row by row: `add` and `kill` for state 0, `endRow`, then state 1, and so on. */
export class ChainBuilder {
  private readonly rowStart: Int32Array;
  /** Where each column last appeared, which finds a duplicate without a search. */
  private readonly lastEntry: Int32Array;
  private columns: Int32Array;
  private rates: Float64Array;
  private killing: Float64Array | undefined;
  private row = 0;
  private count = 0;

  constructor(
    private readonly size: number,
    expectedEntries = 4 * size,
  ) {
    this.rowStart = new Int32Array(size + 1);
    this.lastEntry = new Int32Array(size).fill(-1);
    this.columns = new Int32Array(expectedEntries);
    this.rates = new Float64Array(expectedEntries);
  }

  /** Adds to the rate from the current state to `column`. Self loops and zero rates are dropped. */
  add(column: number, rate: number): void {
    if (column === this.row || rate === 0) return;
    if (!(rate > 0 && column >= 0 && column < this.size)) {
      throw new RangeError(
        `no chain of ${this.size} states moves from ${this.row} to ${column} at rate ${rate}`,
      );
    }
    const earlier = this.lastEntry[column];
    if (earlier >= this.rowStart[this.row]) {
      this.rates[earlier] += rate;
      return;
    }
    if (this.count === this.columns.length) this.grow();
    this.lastEntry[column] = this.count;
    this.columns[this.count] = column;
    this.rates[this.count++] = rate;
  }

  /** Adds to the current state's killing rate. */
  kill(rate: number): void {
    this.killing ??= new Float64Array(this.size);
    this.killing[this.row] += rate;
  }

  endRow(): void {
    this.rowStart[++this.row] = this.count;
  }

  build(): SparseChain {
    const { size, row, rowStart, count, killing } = this;
    if (row !== size) throw new RangeError(`${row} rows were ended in a chain of ${size} states`);
    return {
      size,
      rowStart,
      columns: this.columns.subarray(0, count),
      rates: this.rates.subarray(0, count),
      killing,
    };
  }

  private grow(): void {
    const { columns, rates } = this;
    const capacity = Math.ceil(1.5 * this.count) + 16;
    this.columns = new Int32Array(capacity);
    this.rates = new Float64Array(capacity);
    this.columns.set(columns);
    this.rates.set(rates);
  }
}
