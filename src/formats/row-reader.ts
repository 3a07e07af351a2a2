import { InputError } from "../core/input-error.js";
import { withCommas } from "../core/validate.js";
import {
  cellNumber,
  chooseSeparator,
  isComment,
  linesOf,
  type Row,
  type Separator,
  splitCells,
} from "./delimited.js";
import { scanNumbers } from "./scan-numbers.js";

const CHUNK_LENGTH = 1 << 16;
const HEAD_ROWS = 200;
const SPACED_WITH_DECIMAL_COMMA = /^\s*[^\s,]+\s+[^\s,]+\s[^,]*\d,\d+\s*$/;

/** A number such as 1,234, whose comma may be a decimal mark or may group thousands. */
export const THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

export function ambiguousComma(line: number, cell: string): InputError {
  return new InputError(
    `line ${line}: ${cell} is ambiguous; write ${cell.replace(",", "")} or ${cell.replace(",", ".")}`,
  );
}

function* chunksOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; start += CHUNK_LENGTH) {
    yield text.slice(start, start + CHUNK_LENGTH);
  }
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
  private doubtfulComma?: InputError;
  private hasDecimalCommas = false;

  constructor(
    private readonly source: string,
    private readonly commentPrefixes: readonly string[],
  ) {
    this.batches = linesOf(chunksOf(source));
    const head: { line: number; text: string }[] = [];
    while (head.length < HEAD_ROWS && this.next()) head.push({ line: this.line, text: this.text });
    const texts = head.map(({ text }) => text);
    if (texts.some((text) => text.includes("\0"))) throw new InputError("the file is not UTF-8 text");
    const lastWithComma = texts.findLast((text) => text.includes(",")) ?? "";
    const chosen = chooseSeparator(texts);
    this.separator = chosen === "," && SPACED_WITH_DECIMAL_COMMA.test(lastWithComma) ? " " : chosen;
    this.head = head.map(({ line, text }) => ({ line, cells: splitCells(text, this.separator) }));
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
        const startsWithDigit = text[0] >= "0" && text[0] <= "9";
        if (startsWithDigit || (/[^\s,;"]/.test(text) && !isComment(text, this.commentPrefixes))) {
          this.text = text;
          return true;
        }
      }
      const { done, value } = this.batches.next();
      if (done && this.doubtfulComma && !this.hasDecimalCommas) throw this.doubtfulComma;
      if (done) return false;
      this.batch = value;
      this.inBatch = 0;
    }
  }

  fail(cause: string): never {
    throw new InputError(`line ${this.line}: ${cause}`);
  }

  cells(): string[] {
    return splitCells(this.text, this.separator);
  }

  isNumber(cell: string | undefined): boolean {
    return cell !== undefined && !Number.isNaN(cellNumber(cell, this.separator));
  }

  number(cell: string): number {
    const value = cellNumber(cell, this.separator);
    if (!Number.isFinite(value)) this.fail(`${JSON.stringify(cell.slice(0, 40))} is not a finite number`);
    if (THOUSANDS.test(cell)) this.doubtfulComma ??= ambiguousComma(this.line, cell);
    else if (cell.includes(",")) this.hasDecimalCommas = true;
    return value;
  }

  /** Reads a row of just so many numbers, after any `tag` of one letter. `contents` says what they should be. */
  readNumbers(numbers: Float64Array, contents: string, hasTag = false): void {
    const { text, separator } = this;
    if (scanNumbers(hasTag ? text.slice(2) : text, separator, numbers) && numbers.every(Number.isFinite))
      return;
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
