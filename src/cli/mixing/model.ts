import type { Command } from "commander";
import type { Model } from "../../core/model.js";
import { hasMatrix, MEASURE_NAMES, type MixingOptions } from "../../exact/mixing/options.js";
import type { Report } from "../../plot/report.js";
import { SAMPLERS } from "../../samplers/registry.js";
import { type Flags, modelFrom, withModel } from "../model-arguments.js";
import { printResult } from "../output.js";
import { parseList, parseNumber } from "../parse.js";
import { withSamplerOptions } from "../run-options.js";

export function addModelOptions(command: Command): void {
  const samplers = SAMPLERS.filter(hasMatrix).map(({ name }) => name);
  withModel(command, "[model]")
    .option("--sampler <name>", `${samplers.join(", ")} (default: metropolis)`)
    .option("--measure <names>", `any of ${MEASURE_NAMES.join(", ")} (default: gap)`, parseList)
    .option("--escape-to <value>", "the order parameter at which an escape ends (default: 2/3)", parseNumber)
    .option("--json", "print one JSON object");
  withSamplerOptions(command);
  for (const option of command.options) {
    if (option.long === "--memory") option.description += "; or distinct-literal, the paper's wording";
    if (option.long !== "--n") continue;
    option.description += "; a list gives a table and a fit";
    option.argParser((text) => parseList(text).map(parseNumber));
  }
}

/** Prints the analysis, and returns it as a document. */
export async function runModel(kind: string, flags: Flags): Promise<Report> {
  const { mixing, mixingBySize } = await import("../../exact/index.js");
  const { bySizeReport, describeBySize, describeMixing, mixingReport } = await import("./model-report.js");
  const sizes = flags.n as number[] | undefined;
  const requests = sizes?.map((n) => ({ ...flags, n })) ?? [flags];
  const built = await Promise.all(requests.map((request) => modelFrom<MixingOptions>(kind, request)));
  const models: Model[] = built.map(([model]) => model);
  const [[first, options]] = built;
  if (models.length === 1) {
    const result = mixing(first, options);
    printResult(result, flags.json, () => describeMixing(first, result));
    return mixingReport(first, result);
  }
  const result = mixingBySize(models, options);
  printResult(result, flags.json, () => describeBySize(first, result));
  return bySizeReport(first, result);
}
