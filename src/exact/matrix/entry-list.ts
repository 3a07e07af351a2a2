/** A matrix's entries in typed arrays, since millions of small arrays would take ten times the memory. */
export class EntryList {
  count = 0;
  rows = new Int32Array(64);
  columns = new Int32Array(64);
  values = new Float64Array(64);

  add(row: number, column: number, value: number): void {
    if (this.count === this.values.length) this.grow();
    this.rows[this.count] = row;
    this.columns[this.count] = column;
    this.values[this.count++] = value;
  }

  transpose(): void {
    [this.rows, this.columns] = [this.columns, this.rows];
  }

  private grow(): void {
    const { rows, columns, values, count } = this;
    [this.rows, this.columns] = [new Int32Array(2 * count), new Int32Array(2 * count)];
    this.values = new Float64Array(2 * count);
    this.rows.set(rows);
    this.columns.set(columns);
    this.values.set(values);
  }
}

export interface LabelledMatrix {
  labels: string[];
  entries: EntryList;
}
