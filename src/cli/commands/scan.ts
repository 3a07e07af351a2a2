import { type Command, Option } from "commander";
import { withCommas } from "../../core/validate.js";
import type { Controls } from "../../node/studies/run-points.js";
import type { ScanOptions, ScanReport } from "../../node/studies/scan.js";
import { INTERRUPTED, POINTS_FAILED, printResult } from "../output.js";
import { parseNumber } from "../parse.js";
import { examples, paragraphs } from "../text.js";
import { withProgress } from "../watch.js";

const SHOWN_FAILURES = 10;
const REFRESH_MS = 1000;

interface Flags extends ScanOptions {
  status?: boolean;
  merge?: boolean;
  task?: number;
  json?: boolean;
}

function counted(label: string, counts: Record<string, number>): string | undefined {
  const parts = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${withCommas(count)} ${name.toLowerCase()}`);
  return parts.length > 0 ? `${label}: ${parts.join(", ")}` : undefined;
}

function describe({ done, failed, missing, verdicts, failures, jobs, table, submitted }: ScanReport): string {
  const failureLines = failures.slice(0, SHOWN_FAILURES).map(({ parameters, failure }) => {
    const place = Object.entries(parameters).map(([key, value]) => `${key} = ${value}`);
    return `failed${place.length > 0 ? ` at ${place.join(", ")}` : ""}: ${failure}`;
  });
  if (failed > SHOWN_FAILURES) failureLines.push(`and ${withCommas(failed - SHOWN_FAILURES)} more`);
  return paragraphs(
    [counted("points", { done, failed, missing }), counted("verdicts", verdicts), counted("Slurm jobs", jobs)]
      .filter(Boolean)
      .join("\n"),
    failureLines.join("\n"),
    submitted &&
      `Submitted job ${submitted.arrayJob}, an array of ${submitted.tasks}, and job ${submitted.mergeJob} to merge.`,
    table && `Wrote ${table}.`,
    table && missing > 0 ? "Run the same command again to go on." : undefined,
  );
}

function watchedPoints<Result>(
  task: (controls: Omit<Controls, "threads">) => Promise<Result>,
): Promise<Result> {
  return withProgress(async (signal, show) => {
    let [fraction, points] = [0, "no point done yet"];
    const refresh = (): void => show(fraction, `${points}, after ${Math.round(process.uptime())} s`);
    // One point may take hours.
    const clock = setInterval(refresh, REFRESH_MS);
    try {
      return await task({
        signal,
        onProgress({ finished, total }) {
          [fraction, points] = [finished / total, `${finished} of ${total} points`];
          refresh();
        },
      });
    } finally {
      clearInterval(clock);
    }
  });
}

export async function runStudy(
  study: string,
  { status, merge, task, json, ...options }: Flags,
): Promise<void> {
  if (task !== undefined) {
    const { runTask } = await import("../../node/studies/slurm.js");
    if ((await watchedPoints((controls) => runTask(study, task, controls))) === "interrupted")
      process.exitCode = INTERRUPTED;
    return;
  }
  const { mergeStudy, scan, studyStatus } = await import("../../node/studies/scan.js");
  if (status) return printResult(studyStatus(study, options.out), json, describe);
  const report = merge
    ? mergeStudy(study)
    : await watchedPoints((controls) => scan(study, { ...options, ...controls }));
  printResult(report, json, describe);
  if (report.submitted && !options.wait) return;
  if (report.missing > 0) process.exitCode = INTERRUPTED;
  else if (report.failed > 0) process.exitCode = POINTS_FAILED;
}

export function define(program: Command): void {
  program
    .command("scan")
    .description("run a grid of samplings or exact analyses, here or on Slurm, into one table")
    .argument("<study>", "a TOML file, or the folder of a study that has begun")
    .option("--out <folder>", "the study's folder (default: NAME-results beside NAME.toml)")
    .option("--threads <count>", "threads (default: one for each core)", parseNumber)
    .option("--slurm", "submit a job array and a job that merges")
    .option("--wait", "with --slurm, return only when the jobs have ended")
    .addOption(new Option("--status", "show how far the study has come, and run nothing").conflicts("slurm"))
    .option("--json", "print one JSON object")
    // For the batch scripts.
    .addOption(new Option("--task <index>").argParser(parseNumber).hideHelp())
    .addOption(new Option("--merge").hideHelp())
    .addHelpText("after", examples("scan study.toml", "scan study.toml --slurm", "scan study.toml --status"))
    .addHelpText(
      "after",
      "\nExit status: 0 done or submitted; 1 a point failed; 2 bad input; 75 interrupted and saved.",
    )
    .action(runStudy);
}
