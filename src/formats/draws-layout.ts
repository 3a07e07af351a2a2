import { InputError } from "../core/input-error.js";
import { cellNumber } from "./cell-number.js";
import { type Row, readDelimited, rowsOf, type Separator, splitCells } from "./delimited.js";
import { isComment } from "./lines.js";
import { shown } from "./shown.js";

export const COMMENT_PREFIXES = ["#", "%"];
const WORDS_FOR_NUMBERS = new Map([
  ["true", 1],
  ["false", 0],
  ["nan", Number.NaN],
  ["-nan", Number.NaN],
  ["inf", Infinity],
  ["+inf", Infinity],
  ["-inf", -Infinity],
  ["infinity", Infinity],
  ["-infinity", -Infinity],
]);
const MISSING = /^(#?[Nn]\/?[Aa]|<NA>|None|#.*[!?]|[-–?])$/;
/** As two whole numbers, these would have a needless zero or sign. */
const SURELY_DECIMAL = /,0\d|^-0,/;

/** Where the draws of a table start, and what its columns are called. */
export interface Layout {
  separator: Separator;
  names: string[];
  /** For each column, whether its first rows hold only remarks or nothing. */
  holdsWords: boolean[];
  /** The first draws. */
  head: Row[];
}

/** Undefined for text, since NaN is a value that samplers write. */
export function drawValue(cell: string): number | undefined {
  const value = cellNumber(cell);
  return Number.isNaN(value) ? WORDS_FOR_NUMBERS.get(cell.toLowerCase()) : value;
}

/** Also true of a missing or oddly spelt number. */
export function resemblesValue(cell: string): boolean {
  return drawValue(cell) !== undefined || MISSING.test(cell) || (/\p{N}/u.test(cell) && !/\p{L}/u.test(cell));
}

/** True also of a number that is damaged or cut short. */
export function startsAsNumber(cell: string): boolean {
  return /^\W?\d/.test(cell);
}

/** pandas names unnamed columns 0, 1, 2, … */
function isNumberedHeader({ cells }: Row, next: Row | undefined): boolean {
  const hasIndex = cells[0] === "";
  if (!next || !cells.slice(hasIndex ? 1 : 0).every((cell, column) => cell === String(column))) return false;
  return hasIndex || (cells.length > 1 && !/^-?\d+$/.test(next.cells[0]));
}

/**
 * Draws start at the first row of the commonest shape, or at irregular rows just above it:
 * those must be read or reported, not taken for a header.
 */
function firstDrawIndex(rows: Row[]): number {
  const shapes = rows.map(({ cells }) => cells.map((cell) => (resemblesValue(cell) ? "9" : "a")).join(""));
  const counts = new Map<string, number>();
  for (const shape of shapes) if (shape.includes("9")) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  const usual = [...counts].sort(([, first], [, second]) => second - first)[0]?.[0];
  if (usual === undefined) throw new InputError("found no rows of numbers");
  const isIrregularDraw = (shape: string): boolean =>
    shape.includes("9") && (shape.length === usual.length || shape.startsWith(usual) || !shape.includes("a"));
  let first = shapes.indexOf(usual);
  while (first > 0 && isIrregularDraw(shapes[first - 1])) first--;
  const hasHeader = first > 0 && shapes[first - 1].length >= usual.length;
  return !hasHeader && isNumberedHeader(rows[first], rows[first + 1]) ? first + 1 : first;
}

/** `above` holds the rows before the draws: titles, and perhaps a header. */
function headerNames(above: Row[], draws: Row[], separator: Separator): string[] | undefined {
  if (above.length === 0) return undefined;
  const { line, cells } = above[above.length - 1];
  const width = draws[0].cells.length;
  const isOneColumn = width === 1 && separator === " ";
  const earlier = above.at(-2);
  const isRival =
    earlier?.cells.length === width &&
    (isOneColumn
      ? cells.some(startsAsNumber)
      : separator !== " " && width > 1 && !earlier.cells.join().includes(" "));
  if (isRival)
    throw new InputError(`line ${earlier.line} or ${line} could be the header; start the other with #`);
  if (isOneColumn) return [cells.join(" ")];
  if (cells.length === width || (cells.length > width && separator !== " ")) return cells;
  // R's write.table gives its row numbers no heading.
  const hasRowNumbers = draws.every((row, index) => row.cells[0] === String(index + 1));
  if (cells.length === width - 1 && hasRowNumbers) return ["", ...cells];
  if (cells.length === 1) return undefined;
  const widths = `line ${line} has ${cells.length} names but line ${draws[0].line} has ${width} cells`;
  const hint = separator === "," ? "decimal commas need another separator, and " : "";
  throw new InputError(`${widths}; ${hint}a title with no header below it must start with #`);
}

/** NumPy and Cobaya write the header as the last comment above the draws. */
function commentedNames(lines: string[], firstDraw: Row, separator: Separator): string[] | undefined {
  const comment =
    lines.slice(0, firstDraw.line - 1).findLast((line) => isComment(line, COMMENT_PREFIXES)) ?? "";
  const cells = splitCells(comment.replace(/^[\s#%]+/, ""), separator);
  return cells.length === firstDraw.cells.length ? cells : undefined;
}

function layoutFrom(lines: string[], rows: Row[], separator: Separator): Layout {
  const first = firstDrawIndex(rows);
  const draws = rows.slice(first);
  const [firstDraw] = draws;
  const header =
    headerNames(rows.slice(0, first), draws, separator) ?? commentedNames(lines, firstDraw, separator);
  const mayBeDecimal = ({ cells }: Row): boolean => /^-?\d+(,\d+)?(e[-+]?\d+)?$/i.test(cells.join());
  if (
    !header &&
    separator === "," &&
    draws.every(mayBeDecimal) &&
    draws.some(({ cells }) => cells.length > 1)
  ) {
    if (draws.some(({ text }) => SURELY_DECIMAL.test(text))) return layoutFrom(lines, rowsOf(rows, ";"), ";");
    const example = `line ${firstDraw.line}, ${shown(firstDraw.cells.join())}, could be one number or two`;
    throw new InputError(`${example}; use decimal points, or name both columns in a header`);
  }
  const names = header ?? firstDraw.cells.map((_, column) => `column${column + 1}`);
  const isWords = (cell = ""): boolean => /^(\p{L}|$)/u.test(cell) && !resemblesValue(cell);
  const holdsWords = names.map((_, column) => draws.every(({ cells }) => isWords(cells[column])));
  return { separator, names, holdsWords, head: draws };
}

/** Reads the layout from a table's first lines. */
export function layoutOf(lines: string[]): Layout {
  const { separator, rows } = readDelimited(lines.join("\n"), COMMENT_PREFIXES);
  return layoutFrom(lines, rows, separator);
}
