import { InputError } from "../core/input-error.js";
import { withCommas } from "../core/validate.js";
import { MAX_CHAINS, MAX_DRAWS } from "../stats/diagnose.js";
import { isComment, splitCells } from "./delimited.js";
import { ChainColumns } from "./draws-chain.js";
import type { Role } from "./draws-columns.js";
import { COMMENT_PREFIXES, drawValue, type Layout } from "./draws-layout.js";
import { scanNumbers } from "./scan-numbers.js";

const MAX_VALUES = 250_000_000;
const LONGEST_QUOTED_CELL = 30;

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

  /** `valuesHeld` counts what earlier files have used of the limit. */
  constructor(
    private readonly layout: Layout,
    private readonly roles: Role[],
    private readonly warmupRows: number,
    valuesHeld: number,
  ) {
    this.keptColumns = [...roles.keys()].filter((column) => /variable|weight/i.test(roles[column]));
    this.row = new Float64Array(roles.length);
    this.chainColumn = roles.indexOf("chain");
    this.maxRows = Math.min(MAX_DRAWS, (MAX_VALUES - valuesHeld) / this.keptColumns.length);
  }

  addLines(lines: string[]): void {
    const { row, chainColumn } = this;
    const { separator, firstLine } = this.layout;
    for (const text of lines) {
      if (++this.line < firstLine) continue;
      const label = scanNumbers(text, separator, row) ? row[Math.max(chainColumn, 0)] : this.readCells(text);
      if (label === undefined) continue;
      const key = chainColumn < 0 ? 0 : label;
      (this.chains.get(key) ?? this.startChain(key)).add(row, this.line);
      if (++this.rows > this.maxRows) {
        const limits = `${withCommas(MAX_DRAWS)} draws or ${withCommas(MAX_VALUES)} values`;
        throw new InputError(`more than ${limits}; thin the chains, or choose some --variables`);
      }
    }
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
    const cells = isComment(text, COMMENT_PREFIXES) ? [] : splitCells(text, separator);
    if (cells.length === 0) return undefined;
    if (cells.length > names.length) {
      throw new InputError(
        `line ${this.line} has ${cells.length} cells, but the table has ${names.length} columns`,
      );
    }
    for (let column = 0; column < names.length; column++) {
      const cell = cells[column] ?? "";
      const value = drawValue(cell, separator);
      if (value === undefined) this.checkText(cell, column);
      this.row[column] = value ?? Number.NaN;
    }
    if (this.chainColumn < 0) return 0;
    return drawValue(cells[this.chainColumn], separator) ?? cells[this.chainColumn];
  }

  private checkText(cell: string, column: number): void {
    const role = this.roles[column];
    if (role === "unused" || role === "index" || (role === "chain" && cell !== "")) return;
    const name = this.layout.names[column];
    if (cell === "") throw new InputError(`line ${this.line} has no value for ${name}`);
    if (cell === name)
      throw new InputError(`line ${this.line} repeats the header; give each chain its own file`);
    const shown = JSON.stringify(cell.slice(0, LONGEST_QUOTED_CELL));
    throw new InputError(
      `line ${this.line}: ${shown} is not a number; correct it, or skip its column with --ignore ${name}`,
    );
  }
}
