import Papa from "papaparse";
import { InputError } from "../core/input-error.js";
import { isNumber } from "./cell-number.js";
import { chunksOf, holdsRow, linesOf } from "./lines.js";

const MOST_TELLING_FIRST = ["\t", ";", ",", " ", "|"] as const;
const SAMPLED_LINES = 40;
/** The space after # tells it from a label such as #1. */
const CLOSING_COMMENT = /(?<=\d)\s+# [^"]{0,999}$/;
const OPEN_QUOTE = /(?:^|[,;\t])"[^"]*$/;

/** A space stands for any run of white space. */
export type Separator = (typeof MOST_TELLING_FIRST)[number];

export const SEPARATOR_NAMES: Record<Separator, string> = {
  "\t": "a tab",
  ";": "a semicolon",
  ",": "a comma",
  " ": "a space",
  "|": "a bar",
};

export interface Line {
  /** Counted from 1, as an editor shows it. */
  line: number;
  text: string;
}

export interface Row extends Line {
  /** Trimmed and unquoted. Empty cells at the end of a row are dropped: spreadsheets pad with them. */
  cells: string[];
}

export interface Delimited {
  separator: Separator;
  /** Every row that holds something, titles and headers included. */
  rows: Row[];
}

function splitQuoted(line: string, separator: Separator): string[] {
  const isSpaced = separator === " ";
  // papaparse sees a quote only straight after the separator.
  const tight = isSpaced ? line.trim().replace(/\s+/g, " ") : line.replace(/(^|[,;|\t])[^\S\t]+"/g, '$1"');
  const [cells = []] = Papa.parse<string[]>(tight, { delimiter: separator, newline: "\n" }).data;
  return isSpaced ? cells.filter((cell) => cell !== "") : cells;
}

/** Faster than `split` on short lines. */
function splitPlain(line: string, separator: Separator): string[] {
  const cells: string[] = [];
  let start = 0;
  for (let end = line.indexOf(separator); end >= 0; end = line.indexOf(separator, start)) {
    cells.push(line.slice(start, end).trim());
    start = end + 1;
  }
  cells.push(line.slice(start).trim());
  return cells;
}

export function splitCells(text: string, separator: Separator): string[] {
  let line = text.includes("# ") ? text.replace(CLOSING_COMMENT, "") : text;
  // MATLAB ends each row so.
  if (line.endsWith(";")) line = line.slice(0, -1);
  let cells: string[];
  if (line.includes('"')) cells = splitQuoted(line, separator).map((cell) => cell.trim());
  else cells = separator === " " ? line.trim().split(/\s+/) : splitPlain(line, separator);
  while (cells.at(-1) === "") cells.pop();
  return cells;
}

/** Of the separators that run through the table, not just its title, the one that yields most rows of numbers. */
export function chooseSeparator(lines: Line[]): Separator {
  const sample = lines.slice(0, SAMPLED_LINES).map(({ text }) => text);
  // DIMACS starts each row of numbers with e.
  const isNumeric = (cell: string, column: number): boolean =>
    cell === "" || isNumber(cell) || (column === 0 && cell === "e");
  const scores = MOST_TELLING_FIRST.map((separator) => {
    const rows = sample.map((line) => splitCells(line, separator));
    // Tabs may only indent, and a lone column may end each row with its separator.
    const isSplit = (cells: string[], row: number): boolean =>
      (separator === "\t" ? cells.filter(Boolean) : cells).length > 1 ||
      (/[,;]/.test(separator) && sample[row].endsWith(separator) && isNumber(cells[0]));
    const split = rows.filter(isSplit);
    if (separator === " " && rows.at(-1)?.includes("|")) return -1;
    const runsThrough = 2 * split.length > rows.length || split.at(-1) === rows.at(-1);
    const numeric = split.filter((cells) => cells.every(isNumeric)).length;
    return runsThrough || (separator === " " && numeric > 0) ? numeric : -1;
  });
  const best = Math.max(...scores);
  return best < 0 ? " " : MOST_TELLING_FIRST[scores.indexOf(best)];
}

export function rowsOf(lines: Line[], separator: Separator): Row[] {
  const rows = lines.map(({ line, text }) => {
    if (OPEN_QUOTE.test(text) && text.split('"').length % 2 === 0)
      throw new InputError(`line ${line}: a quote is left open; a cell cannot hold a line break`);
    return { line, text, cells: splitCells(text, separator) };
  });
  return rows.filter(({ cells }) => cells.length > 0);
}

/** Returns a function that drops the columns which are empty in all these rows: margins, and tabs that align. */
export function gapRemover(rows: Row[]): (cells: string[]) => string[] {
  const isUsed: boolean[] = [];
  for (const { cells } of rows) {
    for (let column = 0; column < cells.length; column++) isUsed[column] ||= cells[column] !== "";
  }
  if (!isUsed.includes(false)) return (cells) => cells;
  return (cells) => cells.filter((cell, column) => cell !== "" || isUsed[column] !== false);
}

/** Splits a table into cells. Lines that start with one of `commentPrefixes` are skipped wherever they are. */
export function readDelimited(source: string, commentPrefixes: readonly string[] = ["#"]): Delimited {
  const lines: Line[] = [];
  let line = 0;
  for (const batch of linesOf(chunksOf(source))) {
    for (const text of batch) {
      line++;
      if (holdsRow(text, commentPrefixes)) lines.push({ line, text });
    }
  }
  const separator = chooseSeparator(lines);
  return { separator, rows: rowsOf(lines, separator) };
}
