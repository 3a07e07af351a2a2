import type { Model } from "../core/model.js";
import type { SourceFile } from "../models/source-file.js";
import type { CompareResult } from "../run/compare.js";
import type { SampleResult } from "../run/result.js";
import { describeComparison, describeSample } from "./describe-run.js";
import type { Flags } from "./model-arguments.js";
import { INTERRUPTED, NOT_MIXED, printResult } from "./output.js";

/** The files that the model's flags named, for a stored run to record. */
export function inputFiles({ out, graph, file }: Flags): { inputs?: string[] } {
  if (out === undefined) return {};
  return { inputs: [graph, file].flatMap((source) => (source as SourceFile | undefined)?.name ?? []) };
}

function noteInterruption(runs: SampleResult[], folder?: string): void {
  if (folder === undefined || !runs.some(({ cancelled }) => cancelled)) return;
  console.error(`Interrupted, and saved in ${folder}. Go on with the command resume.`);
  process.exitCode = INTERRUPTED;
}

export function printSample(model: Model, result: SampleResult, json?: boolean, folder?: string): void {
  printResult(result, json, () => describeSample(model, result));
  if (result.verdict.status !== "mixed") process.exitCode = NOT_MIXED;
  noteInterruption([result], folder);
}

export function printComparison(model: Model, result: CompareResult, json?: boolean, folder?: string): void {
  printResult(result, json, () => describeComparison(model, result));
  noteInterruption(Object.values(result.runs), folder);
}
