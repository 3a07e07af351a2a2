import type { Command } from "commander";
import { withCommas } from "../../core/validate.js";
import { type ExportOptions, type ExportReport, exportFolder } from "../../node/export/export.js";
import { printResult } from "../output.js";
import { examples } from "../text.js";

const ABOUT_WEIGHTS = {
  equal: "",
  column: "\nThe draws are WEIGHTED: weigh each row by exp(log_weight), or export with --resample.",
  resampled: "\nThe draws were weighted, and have been resampled to equal weights.",
};

function describe({ file, rows, weights }: ExportReport): string {
  return `Wrote ${withCommas(rows)} rows to ${file}.${ABOUT_WEIGHTS[weights]}`;
}

export function define(program: Command): void {
  program
    .command("export")
    .description("write a run's draws, or a study's table, as CSV, Parquet or netCDF")
    .argument("<folder>", "of a run or a study")
    .requiredOption("--to <file>", "ending in .csv, .parquet or .nc (for ArviZ)")
    .option("--resample", "resample weighted draws to equal weights, instead of adding log_weight")
    .option("--force", "replace the file if there is one")
    .option("--json", "print one JSON object")
    .addHelpText("after", examples("export my-run --to draws.nc", "export my-run --to draws.csv --resample"))
    .action(async (folder: string, { json, ...options }: ExportOptions & { json?: boolean }) => {
      printResult(await exportFolder(folder, options), json, describe);
    });
}
