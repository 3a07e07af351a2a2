import type { Command } from "commander";
import { addMatrixOptions, type MatrixFlags, runMatrix } from "../mixing/matrix.js";

export function define(program: Command): void {
  const command = program
    .command("mixing")
    .description("compute exactly how slowly a Markov chain mixes")
    .option("--json", "print one JSON object");
  addMatrixOptions(command);
  command.action((flags: MatrixFlags) => runMatrix(flags));
}
