import type { Command } from "commander";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import { hasMatrix, MEASURE_NAMES, type MixingOptions } from "../../exact/mixing/options.js";
import type { MixingResult } from "../../exact/mixing/result.js";
import { flagOf } from "../../formats/flag.js";
import type { Report } from "../../plot/report.js";
import { SAMPLERS } from "../../samplers/registry.js";
import { type Flags, modelFrom, withModel } from "../model-arguments.js";
import { printResult } from "../output.js";
import { parseList, parseNumber } from "../parse.js";
import { withSamplerOptions } from "../run-options.js";

type ModelFlags = Flags & { n?: number[]; sampler?: string[]; table?: string };

/** Options of which only one value gives a chain to analyse. */
const FIXED = ["archive", "swaps", "rungWeights", "localMoves"];
/** Options that steer how a run learns its weights. The chain that is analysed has the exact ones. */
const TUNING = ["energies", "windows", "windowEdges", "lastStep", "densityError"];
/** Where an option means something else than in a run. */
const MEANINGS: Record<string, string> = {
  levels: "bands of energy, and the levels of ebbers-lowe (default in mean field: N)",
  memory: "ebbers-lowe: visits (default), distinct, or distinct-literal, the paper's wording",
  rungs: "tempering: how many temperatures, evenly spaced from 0 (default: ⌈√N⌉ + 1)",
  betas: "tempering: the ladder, ascending to beta",
};

export function addModelOptions(command: Command): void {
  const analysable = SAMPLERS.filter(hasMatrix);
  const samplers = analysable.map(({ name }) => name);
  withModel(command, "[model]")
    .option("--sampler <names>", `one or more of ${samplers.join(", ")} (default: metropolis)`, parseList)
    .option("--measure <names>", `any of ${MEASURE_NAMES.join(", ")} (default: gap)`, parseList)
    .option("--escape-to <value>", "the order parameter at which an escape ends (default: 2/3)", parseNumber)
    .option("--sites-per-level <number>", "sets --levels to N over this, at each size", parseNumber)
    .option("--table <file>", "save the figures of each sampler and size as CSV")
    .option("--json", "print one JSON object");
  withSamplerOptions(command, analysable);
  for (const option of command.options) {
    const key = option.attributeName();
    option.description = MEANINGS[key] ?? option.description;
    if ([...FIXED, ...TUNING].includes(key)) option.hideHelp();
    if (key !== "n") continue;
    option.description += "; a list gives a table and a fit";
    option.argParser((text) => parseList(text).map(parseNumber));
  }
}

/** Prints the analysis, and returns it as a document. */
export async function runModel(kind: string, allFlags: ModelFlags): Promise<Report> {
  const { sampler: samplers = ["metropolis"], table, ...flags } = allFlags;
  const tuning = TUNING.find((key) => key in flags);
  if (tuning)
    throw new InputError(`${flagOf(tuning)} tunes a run, and has no part in the chain that mixing analyses`);
  const { mixing, mixingBySampler, mixingBySize } = await import("../../exact/index.js");
  const { describeBySize, describeMixing, oneSizeReport } = await import("./model-report.js");
  const { mixingReport, tablesOf } = await import("../../report/mixing/by-size.js");
  const { prepareMixingTable, writeRows } = await import("../../node/write-mixing-table.js");
  const save = async (rows: MixingResult[]): Promise<void> => {
    if (table === undefined) return;
    await writeRows(rows, table);
    console.error(`wrote ${table}`);
  };
  if (table !== undefined) prepareMixingTable(table);

  const requests = flags.n?.map((n) => ({ ...flags, n })) ?? [flags];
  const built = await Promise.all(requests.map((request) => modelFrom<MixingOptions>(kind, request)));
  const models: Model[] = built.map(([model]) => model);
  const [[first, options]] = built;
  const [sampler] = samplers;
  if (models.length === 1 && samplers.length === 1) {
    const result = mixing(first, { ...options, sampler });
    printResult(result, flags.json, () => describeMixing(first, result));
    await save([result]);
    return oneSizeReport(first, result);
  }
  const result =
    samplers.length === 1
      ? mixingBySize(models, { ...options, sampler })
      : mixingBySampler(models, { ...options, samplers });
  printResult(result, flags.json, describeBySize);
  await save(tablesOf(result).flatMap(({ rows }) => rows));
  return mixingReport(result);
}
