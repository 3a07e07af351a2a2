import { InputError } from "../core/input-error.js";
import { withCommas } from "../core/validate.js";
import { cellNumber } from "./cell-number.js";
import { DecimalMarks } from "./decimal-marks.js";
import {
  chooseSeparator,
  gapRemover,
  type Line,
  type Row,
  rowsOf,
  type Separator,
  splitCells,
} from "./delimited.js";
import { chunksOf, holdsRow, linesOf } from "./lines.js";
import { scanNumbers } from "./scan-numbers.js";
import { quoted } from "./shown.js";

const HEAD_ROWS = 200;
const SPACED_WITH_DECIMAL_COMMA = /^[^\s,]+\s+[^\s,]+\s[^,]*\d,\d+$/;
const STARTS_AS_DATA = /^[\s",;|]*([a-z][\s",;|]+)?[-+.−]?\d/i;

/** Returns a cell's number, or throws. */
export type NumberParser = (cell: string, line: number) => number;

function finiteNumber(cell: string, line: number): number {
  const value = cellNumber(cell);
  if (!Number.isFinite(value)) throw new InputError(`line ${line}: ${quoted(cell)} is not a finite number`);
  return value;
}

/** Walks down a table that may be too long to hold as cells, passing over comments and blank rows. */
export class RowReader {
  readonly separator: Separator;
  /** The first rows, from which to work out the layout. */
  readonly head: Row[];
  /** The current row's number, counted from 1, and its text. */
  line = 0;
  text = "";
  private batches: Iterator<string[]>;
  private batch: string[] = [];
  private inBatch = 0;
  private readonly marks = new DecimalMarks();
  private readonly withoutGaps: (cells: string[]) => string[];

  constructor(
    private readonly source: string,
    private readonly commentPrefixes: readonly string[],
    private readonly parse: NumberParser = finiteNumber,
  ) {
    this.batches = linesOf(chunksOf(source));
    const lines: Line[] = [];
    while (lines.length < HEAD_ROWS && this.next()) lines.push({ line: this.line, text: this.text });
    const lastWithComma = lines.findLast(({ text }) => text.includes(","))?.text.trim() ?? "";
    const chosen = chooseSeparator(lines);
    this.separator = chosen === "," && SPACED_WITH_DECIMAL_COMMA.test(lastWithComma) ? " " : chosen;
    const rows = rowsOf(lines, this.separator);
    this.withoutGaps = gapRemover(rows);
    this.head = rows.map((row) => ({ ...row, cells: this.withoutGaps(row.cells) }));
    this.marks = new DecimalMarks(rows);
    this.seek(0);
  }

  /** Makes this line the current one, so that `next` moves to the first row below it. */
  seek(line: number): void {
    this.batches = linesOf(chunksOf(this.source));
    this.batch = [];
    this.inBatch = 0;
    this.line = 0;
    while (this.line < line && this.next());
  }

  next(): boolean {
    for (;;) {
      while (this.inBatch < this.batch.length) {
        const text = this.batch[this.inBatch++];
        this.line++;
        if (holdsRow(text, this.commentPrefixes)) {
          this.text = text;
          return true;
        }
      }
      const { done, value } = this.batches.next();
      if (done) {
        this.marks.requireClear();
        return false;
      }
      this.batch = value;
      this.inBatch = 0;
    }
  }

  /** As `next`, where a header has promised a count: once that is found, a footer may end the file. */
  nextOf(found: number, promised: number): boolean {
    if (!this.next()) return false;
    if (found < promised) return true;
    const { line } = this;
    while (!STARTS_AS_DATA.test(this.text)) if (!this.next()) return false;
    if (this.line > line) throw new InputError(`line ${line} is not a row of numbers; start a remark with #`);
    return true;
  }

  fail(cause: string): never {
    throw new InputError(`line ${this.line}: ${cause}`);
  }

  cells(): string[] {
    return this.withoutGaps(splitCells(this.text, this.separator));
  }

  number(cell: string): number {
    const value = this.parse(cell, this.line);
    this.marks.see(cell, this.line);
    return value;
  }

  /** The quick way through a row of just so many plain numbers. Returns false if the row needs its cells read. */
  scans(numbers: Float64Array, text = this.text): boolean {
    if (this.marks.hasCommas || this.parse !== finiteNumber) return false;
    return scanNumbers(text, this.separator, numbers) && numbers.every(Number.isFinite);
  }

  /** Reads a row of just so many numbers, after any tag of one letter. `contents` says what they should be. */
  readNumbers(numbers: Float64Array, contents: string, hasTag = false): void {
    if (this.scans(numbers, hasTag ? this.text.slice(2) : this.text)) return;
    const cells = this.cells().slice(hasTag ? 1 : 0);
    if (cells.length !== numbers.length) {
      this.fail(`expected ${contents}, but found ${cells.length} ${cells.length === 1 ? "cell" : "cells"}`);
    }
    numbers.set(cells.map((cell) => this.number(cell)));
  }

  /** Checks that a value is a whole number in a range. `name` says what it counts or numbers. */
  whole(name: string, value: number, least: number, most: number): number {
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    return this.fail(`${name} must be a whole number from ${least} to ${withCommas(most)}, not ${value}`);
  }
}

export function requirePromised(line: number, things: string, promised: number, found: number): void {
  if (found === promised) return;
  throw new InputError(
    `line ${line} promises ${withCommas(promised)} ${things}, but the file has ${withCommas(found)}`,
  );
}
