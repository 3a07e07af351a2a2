import { InputError } from "../core/input-error.js";
import { withCommas } from "../core/validate.js";
import { MAX_CHAINS, MAX_DRAWS } from "../stats/diagnose.js";
import { DecimalMarks } from "./decimal-marks.js";
import { splitCells } from "./delimited.js";
import { ChainColumns } from "./draws-chain.js";
import type { Role } from "./draws-columns.js";
import { COMMENT_PREFIXES, drawValue, type Layout, resemblesValue, startsAsNumber } from "./draws-layout.js";
import { holdsRow } from "./lines.js";
import { scanNumbers } from "./scan-numbers.js";
import { quoted, shown } from "./shown.js";

const MAX_VALUES = 250_000_000;
const SUMMARY = /^(totals?|sums?|means?|averages?):?$/i;

/** Takes a table line by line, and sorts its draws into chains. */
export class DrawRows {
  readonly chains = new Map<number | string, ChainColumns>();
  /** The variables, and the weight if there is one. */
  readonly keptColumns: number[];
  private readonly row: Float64Array;
  private readonly chainColumn: number;
  private readonly maxRows: number;
  private rows = 0;
  private line = 0;
  private readonly marks: DecimalMarks;
  /** The fault that the first row of words would be, if draws follow and so it is no footer. */
  private footer?: InputError;
  private lastDrawLine = 0;
  /** In a table of one column, the first blank line below a draw; it is a gap if a draw follows. */
  private blankLine = 0;
  private gapLine = 0;
  private hasAdjacentDraws = false;

  /** `valuesHeld` counts what earlier files have used of the limit. */
  constructor(
    private readonly layout: Layout,
    private readonly roles: Role[],
    private readonly warmupRows: number,
    valuesHeld: number,
  ) {
    this.keptColumns = [...roles.keys()].filter((column) => /variable|weight/i.test(roles[column]));
    this.row = new Float64Array(roles.length);
    this.marks = new DecimalMarks(layout.head);
    this.chainColumn = roles.indexOf("chain");
    this.maxRows = Math.min(MAX_DRAWS, (MAX_VALUES - valuesHeld) / this.keptColumns.length);
  }

  addLines(lines: string[]): void {
    const { row, chainColumn } = this;
    const { separator, head } = this.layout;
    const firstLine = head[0].line;
    for (const text of lines) {
      if (++this.line < firstLine) continue;
      const isPlain = !this.marks.hasCommas && scanNumbers(text, separator, row);
      const label = isPlain ? row[Math.max(chainColumn, 0)] : this.readCells(text);
      if (label === undefined) continue;
      if (this.footer) throw this.footer;
      if (row.length === 1) this.noteSpacing();
      const key = chainColumn < 0 ? 0 : label;
      (this.chains.get(key) ?? this.startChain(key)).add(row, this.line);
      if (++this.rows > this.maxRows) {
        const limits = `${withCommas(MAX_DRAWS)} draws or ${withCommas(MAX_VALUES)} values`;
        throw new InputError(`more than ${limits}; thin the chains, or choose some --variables`);
      }
    }
  }

  /** Raises the doubts that only the whole file can settle. */
  finish(): void {
    this.marks.requireClear();
    // A file may be double-spaced throughout.
    if (this.gapLine > 0 && this.hasAdjacentDraws)
      throw new InputError(
        `line ${this.gapLine} is blank, as a missing draw would be in a table of one column; fill it or remove it`,
      );
  }

  private noteSpacing(): void {
    this.gapLine ||= this.blankLine;
    this.hasAdjacentDraws ||= this.rows > 0 && this.line === this.lastDrawLine + 1;
    this.lastDrawLine = this.line;
  }

  private startChain(label: number | string): ChainColumns {
    if (this.chains.size === MAX_CHAINS) throw new InputError(`more than ${withCommas(MAX_CHAINS)} chains`);
    const chain = new ChainColumns(this.layout.names, this.roles, this.keptColumns, this.warmupRows);
    this.chains.set(label, chain);
    return chain;
  }

  /** Fills the row from a line that is not just plain numbers. Returns its chain, or undefined if it holds no draw. */
  private readCells(text: string): number | string | undefined {
    const { separator, names } = this.layout;
    const cells = holdsRow(text, COMMENT_PREFIXES) ? splitCells(text, separator) : [];
    if (cells.length === 0) {
      if (/^[\s,;"]*$/.test(text)) this.blankLine ||= this.line;
      return undefined;
    }
    const isProse =
      !cells.some(resemblesValue) &&
      !startsAsNumber(cells[0]) &&
      (cells.length !== names.length || /\s/.test(cells[0]));
    if (isProse) {
      this.footer ??= new InputError(`line ${this.line} holds no numbers; start a remark with #`);
      return undefined;
    }
    if (cells.length > names.length) {
      throw new InputError(
        `line ${this.line} has ${cells.length} cells, but the table has ${names.length} columns`,
      );
    }
    for (let column = 0; column < names.length; column++) {
      const cell = cells[column] ?? "";
      const value = drawValue(cell);
      if (value === undefined) this.checkText(cell, column);
      else if (this.roles[column] !== "unused") this.marks.see(cell, this.line);
      this.row[column] = value ?? Number.NaN;
    }
    if (this.chainColumn < 0) return 0;
    return drawValue(cells[this.chainColumn]) ?? cells[this.chainColumn];
  }

  private checkText(cell: string, column: number): void {
    const { line } = this;
    const { names, head } = this.layout;
    if (SUMMARY.test(cell) && !/^\p{L}/u.test(head[0].cells[column] ?? ""))
      throw new InputError(`line ${line}: remove the row ${quoted(cell)}, which is not a draw`);
    const role = this.roles[column];
    if (role === "unused" || role === "index" || (role === "chain" && cell !== "")) return;
    const name = shown(names[column]);
    if (cell === "") throw new InputError(`line ${line} has no value for ${name}`);
    if (cell === names[column])
      throw new InputError(`line ${line} repeats the header; give each chain its own file`);
    throw new InputError(
      `line ${line}: ${quoted(cell)} is not a number; correct it, or skip its column with --ignore ${name}`,
    );
  }
}
