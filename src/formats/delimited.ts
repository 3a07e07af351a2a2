import Papa from "papaparse";
import { InputError } from "../core/input-error.js";

/** A space stands for any run of spaces and tabs. */
export type Separator = "\t" | ";" | "," | " ";

export interface Row {
  /** Counted from 1, as an editor shows it. */
  line: number;
  /** Trimmed and unquoted. Empty cells at the end of a row are dropped: spreadsheets pad with them. */
  cells: string[];
}

export interface Delimited {
  separator: Separator;
  /** Every row that holds something, titles and headers included. */
  rows: Row[];
}

const MOST_TELLING_FIRST: Separator[] = ["\t", ";", ",", " "];
const SAMPLED_LINES = 40;
const MAX_LINE_LENGTH = 64_000_000;
const SPREADSHEET_ERROR = /^#(N\/A|NAME\?|(DIV\/0|NULL|NUM|REF|VALUE)!)/;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** The number in a cell, or NaN. A comma is a decimal mark unless it is the separator. */
export function cellNumber(cell: string, separator: Separator): number {
  if (DECIMAL.test(cell)) return Number(cell);
  const withPoint = separator === "," ? cell : cell.replace(",", ".");
  const plain = withPoint.replaceAll("−", "-");
  return DECIMAL.test(plain) ? Number(plain) : Number.NaN;
}

function splitQuoted(line: string, separator: Separator): string[] {
  const isSpaced = separator === " ";
  // papaparse sees a quote only straight after the separator.
  const tight = isSpaced ? line.trim().replaceAll("\t", " ") : line.replace(/(^|[,;\t]) +"/g, '$1"');
  const [cells] = Papa.parse<string[]>(tight, { delimiter: separator, newline: "\n" }).data;
  return isSpaced ? cells.filter((cell) => cell !== "") : cells;
}

export function splitCells(line: string, separator: Separator): string[] {
  let cells: string[];
  if (line.includes('"')) cells = splitQuoted(line, separator);
  else cells = separator === " " ? line.trim().split(/\s+/) : line.split(separator);
  for (let column = 0; column < cells.length; column++) cells[column] = cells[column].trim();
  while (cells.at(-1) === "") cells.pop();
  return cells;
}

/** Looks past an opening quote, which a spreadsheet adds to a comment that holds its separator. */
export function isComment(line: string, prefixes: readonly string[]): boolean {
  const start = `${line.trim().replace(/^"/, "")} `;
  return prefixes.some((prefix) => start.startsWith(prefix)) && !SPREADSHEET_ERROR.test(start);
}

/** Of the separators that run through the table, not just its title, the one that yields most rows of numbers. */
export function chooseSeparator(lines: string[]): Separator {
  const sample = lines
    .slice(0, 10 * SAMPLED_LINES)
    .filter((line) => /[^\s,;"]/.test(line))
    .slice(0, SAMPLED_LINES);
  const scores = MOST_TELLING_FIRST.map((separator) => {
    const rows = sample.map((line) => splitCells(line, separator));
    const split = rows.filter(
      (cells, row) => cells.length > 1 || (/[,;]/.test(separator) && sample[row].endsWith(separator)),
    );
    const runsThrough = 2 * split.length > rows.length || split.at(-1) === rows.at(-1);
    if (!runsThrough && separator !== " ") return -1;
    const isNumeric = (cell: string): boolean => cell === "" || !Number.isNaN(cellNumber(cell, separator));
    return split.filter((cells) => cells.every(isNumeric)).length;
  });
  return MOST_TELLING_FIRST[scores.indexOf(Math.max(...scores))];
}

/** The lines of a text that arrives in pieces, a batch for each piece. A byte order mark is dropped. */
export function* linesOf(chunks: Iterable<string>): Generator<string[]> {
  let unfinished = "";
  for (const chunk of chunks) {
    const text = (unfinished + chunk).replace(/^\uFEFF/, "");
    // A CR at the very end may be half of a CRLF.
    const lines = text.includes("\r") ? text.split(/\r\n|\r(?!$)|\n/) : text.split("\n");
    unfinished = lines.pop() as string;
    if (unfinished.length > MAX_LINE_LENGTH)
      throw new InputError("a line is longer than 64 million characters");
    yield lines;
  }
  yield [unfinished];
}

/** Splits a table into cells. Lines that start with one of `commentPrefixes` are skipped wherever they are. */
export function readDelimited(text: string, commentPrefixes: readonly string[] = ["#"]): Delimited {
  const lines = [...linesOf([text])].flat().map((line) => (isComment(line, commentPrefixes) ? "" : line));
  const separator = chooseSeparator(lines.filter((line) => line !== ""));
  const rows = lines.map((line, index) => ({ line: index + 1, cells: splitCells(line, separator) }));
  return { separator, rows: rows.filter((row) => row.cells.length > 0) };
}
