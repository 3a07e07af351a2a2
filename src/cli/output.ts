import { jsonText } from "../formats/json.js";

export const POINTS_FAILED = 1;
export const BAD_INPUT = 2;
export const NOT_MIXED = 3;
/** EX_TEMPFAIL: the work is saved, and can go on. */
export const INTERRUPTED = 75;

/** Prints one JSON object for scripts, or the text for people. */
export function printResult<Result>(
  result: Result,
  json: boolean | undefined,
  describe: (result: Result) => string,
): void {
  process.stdout.write(`${json ? jsonText(result) : describe(result)}\n`);
}
