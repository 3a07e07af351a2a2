import { statSync } from "node:fs";
import type { Command } from "commander";
import { roundedToError, significant } from "../../core/digits.js";
import { InputError } from "../../core/input-error.js";
import { withCommas } from "../../core/validate.js";
import type { DrawsOptions } from "../../formats/draws.js";
import type { Diagnosis } from "../../stats/diagnose.js";
import { rhatText } from "../../stats/verdict.js";
import { NOT_MIXED, printResult } from "../output.js";
import { parseList, parseNumber } from "../parse.js";
import { table } from "../table.js";
import { wrap } from "../text.js";

const EXAMPLES = `
Examples:
  equienergy diagnose output_1.csv output_2.csv output_3.csv output_4.csv    CmdStan, a chain in each file
  equienergy diagnose draws.csv --warmup 1000                                a table with a chain column
  equienergy diagnose chain*.txt --weights weight --variables mu,theta --json

Exit status: 0 if the verdict is mixed, 3 if it is not, 2 for bad input.`;

interface Report extends Diagnosis {
  weighted: boolean;
  otherColumns: string[];
}

function describe({ verdict, chains, drawsPerChain, estimates, weighted, otherColumns }: Report): string {
  const whole = (size: number): string => (Number.isFinite(size) ? withCommas(Math.floor(size)) : "–");
  const rows = Object.entries(estimates).map(([name, { mean, mcse, sd, ess, essTail, rhat }]) => [
    name,
    ...roundedToError(mean, mcse),
    significant(sd, 3),
    whole(ess),
    whole(essTail),
    rhatText(rhat),
  ]);
  const read = `${chains} ${chains === 1 ? "chain" : "chains"} of ${withCommas(drawsPerChain)} ${weighted ? "weighted " : ""}draws.`;
  return [
    wrap(`${verdict.status}: ${verdict.reason}`),
    table([["variable", "mean", "± mcse", "sd", "ESS", "tail ESS", "R-hat"], ...rows]),
    otherColumns.length > 0 ? `${read} Not read as variables: ${otherColumns.join(", ")}.` : read,
  ].join("\n\n");
}

async function diagnoseFiles(paths: string[], options: DrawsOptions): Promise<Report> {
  const { readDraws } = await import("../../formats/draws.js");
  const { textChunks } = await import("../../node/text-chunks.js");
  const { diagnose } = await import("../../stats/diagnose.js");
  const files = paths.map((path) => ({ name: path, chunks: textChunks(path) }));
  const { chains, otherColumns, ...evidence } = readDraws(files, options);
  return { ...diagnose(chains, evidence), weighted: evidence.logWeights !== undefined, otherColumns };
}

async function diagnoseFolder([folder, ...others]: string[], options: DrawsOptions): Promise<Report> {
  if (others.length + Object.keys(options).length > 0)
    throw new InputError("a run's folder is diagnosed alone, with no options");
  const { diagnoseRun, openRun } = await import("../../node/index.js");
  return { ...diagnoseRun(folder), weighted: openRun(folder).manifest.stored.weighted, otherColumns: [] };
}

async function run(paths: string[], { json, ...options }: DrawsOptions & { json?: boolean }): Promise<void> {
  const isFolder = statSync(paths[0], { throwIfNoEntry: false })?.isDirectory();
  const report = await (isFolder ? diagnoseFolder : diagnoseFiles)(paths, options);
  printResult(report, json, describe);
  if (report.verdict.status !== "mixed") process.exitCode = NOT_MIXED;
}

export function define(program: Command): void {
  program
    .command("diagnose")
    .description("compute R-hat, effective sample sizes and a verdict for another sampler's draws")
    .argument("<files...>", "CmdStan CSV or plain tables, with a row for each draw; or the folder of a run")
    .option("--warmup <draws>", "drop this many draws from the start of each chain", parseNumber)
    .option("--variables <names>", "diagnose only these columns, separated by commas", parseList)
    .option("--ignore <names>", "leave these columns out", parseList)
    .option("--chain <column>", "the column that names each row's chain (default: chain or walker)")
    .option("--weights <column>", "the column of weights, logarithms if its name starts with log; or none")
    .option("--json", "print one JSON object")
    .addHelpText("after", EXAMPLES)
    .action(run);
}
