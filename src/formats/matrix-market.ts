import { InputError } from "../core/input-error.js";
import { isNumber } from "./cell-number.js";
import { MOST_EDGES, MOST_VERTICES } from "./edge-list.js";
import { type NumberParser, RowReader, requirePromised } from "./row-reader.js";

const BANNER = /^\W{0,20}%MatrixMarket\b(.{0,80})/im;
const SUPPORTED = /^matrix (coordinate|array) (real|double|integer|pattern) (general|symmetric)$/;

/** Rows and columns count from 0. */
type Visit = (row: number, column: number, value: number, line: number) => void;

export function isMatrixMarket(text: string): boolean {
  return BANNER.test(text.slice(0, 4096));
}

function typeOf(text: string): string[] {
  const words =
    BANNER.exec(text)?.[1]
      .toLowerCase()
      .match(/[a-z-]+/g) ?? [];
  const banner = words.slice(0, 4).join(" ");
  if (SUPPORTED.test(banner)) return words;
  throw new InputError(
    `Matrix Market type "${banner}" is not read; it must be a real, integer or pattern matrix, general or symmetric`,
  );
}

/** A square matrix in Matrix Market format, be it a graph or a chain. A symmetric one lists one triangle. */
export class MatrixMarket {
  readonly size: number;
  readonly isSymmetric: boolean;
  private readonly isArray: boolean;
  private readonly isPattern: boolean;
  private readonly reader: RowReader;
  private readonly promised: number;

  constructor(text: string, parse?: NumberParser) {
    const [, layout, field, symmetry] = typeOf(text);
    this.isArray = layout === "array";
    this.isPattern = field === "pattern";
    this.isSymmetric = symmetry === "symmetric";
    const reader = new RowReader(text, ["%", "#"], parse);
    const header = reader.head.find(({ cells }) => cells.every(isNumber));
    if (header?.cells.length !== (this.isArray ? 2 : 3)) {
      const contents = this.isArray ? "rows and columns" : "rows, columns and entries";
      throw new InputError(`line ${header?.line ?? 1}: the Matrix Market size line must give ${contents}`);
    }
    reader.seek(header.line);
    const [size, columns, entries] = header.cells.map((cell) => reader.number(cell));
    this.size = reader.whole("the number of rows", size, 1, MOST_VERTICES);
    if (columns !== size) reader.fail(`the matrix must be square, not ${size} × ${columns}`);
    const inArray = this.isSymmetric ? (size * (size + 1)) / 2 : size * size;
    this.promised = this.isArray ? inArray : reader.whole("the number of entries", entries, 0, MOST_EDGES);
    this.reader = reader;
  }

  /** Visits the entries as they are listed, less the zeros of an array. It can be called once. */
  forEach(visit: Visit): void {
    const { line } = this.reader;
    const found = this.isArray ? this.visitArray(visit) : this.visitCoordinates(visit);
    requirePromised(line, "entries", this.promised, found);
  }

  private visitCoordinates(visit: Visit): number {
    const { reader, isPattern, size } = this;
    const numbers = new Float64Array(isPattern ? 2 : 3);
    const indexAt = (place: number): number => reader.whole("a row or column", numbers[place], 1, size) - 1;
    let found = 0;
    for (; reader.nextOf(found, this.promised); found++) {
      reader.readNumbers(numbers, isPattern ? "a row and a column" : "a row, a column and a value");
      visit(indexAt(0), indexAt(1), isPattern ? 1 : numbers[2], reader.line);
    }
    return found;
  }

  /** Runs down each column in turn; a symmetric array starts each column at the diagonal. */
  private visitArray(visit: Visit): number {
    const { reader, promised } = this;
    let [row, column, found] = [0, 0, 0];
    while (reader.nextOf(found, promised)) {
      for (const cell of reader.cells()) {
        const value = reader.number(cell);
        if (++found <= promised && value !== 0) visit(row, column, value, reader.line);
        if (++row < this.size) continue;
        column++;
        row = this.isSymmetric ? column : 0;
      }
    }
    return found;
  }
}
