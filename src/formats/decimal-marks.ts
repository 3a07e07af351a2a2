import { InputError } from "../core/input-error.js";
import { isNumber } from "./cell-number.js";
import type { Row } from "./delimited.js";

const MAY_BE_THOUSANDS = /^\D?[1-9]\d{0,2}([.,])\d{3}$/;
const COMMA_AS_THOUSANDS = /,\d{3}[.,]/;

/** Watches a file's numbers, since only the others can tell what 1,250 and 1.250 mean. */
export class DecimalMarks {
  /** Until it is set, numbers with points need not be shown to `see`. */
  hasCommas: boolean;
  private hasDecimalCommas = false;
  private readonly doubts: Record<string, InputError | undefined> = {};

  constructor(head: Row[] = []) {
    this.hasCommas = head.some(({ cells }) => cells.some((cell) => cell.includes(",") && isNumber(cell)));
  }

  see(cell: string, line: number): void {
    const hasComma = cell.includes(",");
    this.hasCommas ||= hasComma;
    const mark = MAY_BE_THOUSANDS.exec(cell)?.[1];
    if (mark) {
      const readings = `${cell.replace(mark, "")} or ${cell.replace(mark, mark === "," ? "." : ",")}`;
      this.doubts[mark] ??= new InputError(`line ${line}: ${cell} is ambiguous; write ${readings}`);
    } else if (hasComma && !COMMA_AS_THOUSANDS.test(cell)) this.hasDecimalCommas = true;
  }

  /** For the end of the file. */
  requireClear(): void {
    const doubt = this.doubts[this.hasDecimalCommas ? "." : ","];
    if (doubt) throw doubt;
  }
}
