import { type Command, Option } from "commander";
import { readText } from "../../node/read-text.js";
import type { Report } from "../../plot/report.js";
import { printResult } from "../output.js";
import { parseList } from "../parse.js";

export interface MatrixFlags {
  matrix: string;
  normalise?: boolean;
  normalize?: boolean;
  transpose?: boolean;
  from?: string;
  to?: string[];
  avoid?: string[];
  json?: boolean;
}

export const MATRIX_KEYS = ["matrix", "normalise", "normalize", "transpose", "from", "to", "avoid"];

export function addMatrixOptions(command: Command): void {
  command
    .optionsGroup("Your own chain:")
    .option("--matrix <file>", "a transition matrix: CSV, text or Matrix Market")
    .option("--normalise", "divide each row by its sum (counts, percentages, rounding)")
    .addOption(new Option("--normalize").hideHelp())
    .option("--transpose", "the columns sum to one, not the rows")
    .option("--from <state>", "the start for the mixing time (default: the worst)")
    .option("--to <states>", "targets for hitting times and probabilities", parseList)
    .option("--avoid <states>", "states that end the race to a target", parseList);
}

/** Prints the analysis, and returns it as a document. */
export async function runMatrix(flags: MatrixFlags): Promise<Report> {
  const { matrix, normalise = flags.normalize, transpose, from, to, avoid, json } = flags;
  const { analyseMatrix } = await import("../../exact/matrix/analyse.js");
  const { describeMatrix, matrixReport } = await import("./matrix-report.js");
  const result = analyseMatrix(readText(matrix), { normalise, transpose, from, to, avoid });
  printResult(result, json, describeMatrix);
  return matrixReport(result, matrix);
}
