import { type Command, Option } from "commander";
import type { ChainDefinition, MatrixAnalysis } from "../../exact/index.js";
import { defaultExport } from "../../node/default-export.js";
import { readText } from "../../node/read-text.js";
import type { Report } from "../../plot/report.js";
import { printResult } from "../output.js";
import { parseList } from "../parse.js";

export interface MatrixFlags {
  matrix?: string;
  chain?: string;
  normalise?: boolean;
  normalize?: boolean;
  transpose?: boolean;
  from?: string;
  to?: string[];
  avoid?: string[];
  json?: boolean;
}

export const MATRIX_KEYS = ["matrix", "chain", "normalise", "normalize", "transpose", "from", "to", "avoid"];

export function addMatrixOptions(command: Command): void {
  command
    .optionsGroup("Your own chain:")
    .option("--matrix <file>", "a transition matrix: CSV, text or Matrix Market")
    .addOption(
      new Option(
        "--chain <file>",
        "a chain in code (.ts, .js, .mjs): a start, and the moves out of a state",
      ).conflicts(["matrix", "transpose"]),
    )
    .option("--normalise", "divide each row by its sum (counts, percentages, rounding)")
    .addOption(new Option("--normalize").hideHelp())
    .option("--transpose", "the columns sum to one, not the rows")
    .option("--from <state>", "the start for the mixing time (default: the chain's, or the worst)")
    .option("--to <states>", "targets for hitting times and probabilities", parseList)
    .option("--avoid <states>", "states that end the race to a target", parseList);
}

async function analyseFile(file: string, flags: MatrixFlags): Promise<MatrixAnalysis> {
  const { normalise = flags.normalize, transpose, from, to, avoid } = flags;
  const options = { normalise, from, to, avoid };
  if (flags.chain === undefined) {
    const { analyseMatrix } = await import("../../exact/matrix/analyse.js");
    return analyseMatrix(readText(file), { ...options, transpose });
  }
  const { analyseChain } = await import("../../exact/matrix/analyse-chain.js");
  console.log = console.error; // whatever the chain prints must stay out of the result
  return analyseChain((await defaultExport(file, "chain")) as ChainDefinition<unknown>, options);
}

/** Prints the analysis, and returns it as a document. */
export async function runMatrix(file: string, flags: MatrixFlags): Promise<Report> {
  const { describeMatrix, matrixReport } = await import("./matrix-report.js");
  const result = await analyseFile(file, flags);
  printResult(result, flags.json, describeMatrix);
  return matrixReport(result, file);
}
