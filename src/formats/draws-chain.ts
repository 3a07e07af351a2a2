import { InputError } from "../core/input-error.js";
import type { Role } from "./draws-columns.js";
import { shown } from "./shown.js";

const FIRST_CAPACITY = 16;
/** From here on, room that is not yet written costs no memory, while the columns left behind do. */
const PAGED_CAPACITY = 1 << 16;

/** Gathers one chain's rows into columns. */
export class ChainColumns {
  length = 0;
  divergences = 0;
  private capacity = FIRST_CAPACITY;
  private readonly stored: Float64Array[];
  private readonly previous: Float64Array;
  private readonly indexColumns: number[];
  private readonly divergentColumn: number;

  constructor(
    private readonly names: string[],
    roles: Role[],
    private readonly keptColumns: number[],
    private rowsToSkip: number,
  ) {
    this.stored = keptColumns.map(() => new Float64Array(FIRST_CAPACITY));
    this.previous = new Float64Array(names.length).fill(Number.NaN);
    this.indexColumns = [...roles.keys()].filter((column) => roles[column] === "index");
    this.divergentColumn = roles.indexOf("divergent");
  }

  add(row: Float64Array, line: number): void {
    if (this.rowsToSkip > 0) {
      this.rowsToSkip--;
      return;
    }
    for (const column of this.indexColumns) {
      if (row[column] <= this.previous[column]) throw this.outOfOrder(column, line);
      this.previous[column] = row[column];
    }
    if (this.divergentColumn >= 0 && row[this.divergentColumn] > 0) this.divergences++;
    if (this.length === this.capacity) this.grow();
    const { stored, keptColumns, length } = this;
    for (let slot = 0; slot < stored.length; slot++) stored[slot][length] = row[keptColumns[slot]];
    this.length++;
  }

  /** In the order of `keptColumns`. */
  columns(): Float64Array[] {
    return this.stored.map((column) => column.subarray(0, this.length));
  }

  private grow(): void {
    this.capacity *= this.capacity < PAGED_CAPACITY ? 2 : 4;
    this.stored.forEach((column, slot) => {
      this.stored[slot] = new Float64Array(this.capacity);
      this.stored[slot].set(column);
    });
  }

  private outOfOrder(column: number, line: number): InputError {
    const fault = `line ${line}: ${shown(this.names[column]) || "the row number"} does not increase`;
    return new InputError(`${fault}; sort the rows, name the chain column with --chain, or list --variables`);
  }
}
