export const BAD_INPUT = 2;
export const NOT_MIXED = 3;

/** Prints one JSON object for scripts, or the text for people. */
export function printResult<Result>(
  result: Result,
  json: boolean | undefined,
  describe: (result: Result) => string,
): void {
  const plainArrays = (_key: string, value: unknown): unknown =>
    ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  console.log(json ? JSON.stringify(result, plainArrays) : describe(result));
}
