import type { Command } from "commander";
import { InputError } from "../../core/input-error.js";
import { folderKind } from "../../node/files/manifest.js";
import "../../node/node-platform.js";
import { modelOf, type ResumeOptions, resume, resumeComparison } from "../../node/runs/resume.js";
import { openComparison, openRun } from "../../node/runs/stored-run.js";
import { parseDuration, parseNumber } from "../parse.js";
import { checkpointOption } from "../run-options.js";
import { printComparison, printSample } from "../run-outcome.js";
import { examples } from "../text.js";
import { watched } from "../watch.js";
import { runStudy } from "./scan.js";

async function run(folder: string, { json, ...flags }: ResumeOptions & { json?: boolean }): Promise<void> {
  const kind = folderKind(folder);
  if (kind === "study") {
    const { threads, ...others } = flags;
    const [stray] = Object.keys(others);
    if (stray) throw new InputError(`${folder} holds a study; set ${stray} in its file, and scan that`);
    return runStudy(folder, { threads, json });
  }
  const model = await modelOf(kind === "run" ? openRun(folder) : Object.values(openComparison(folder))[0]);
  const options = { ...flags, model, onWarning: (message: string) => console.error(`warning: ${message}`) };
  if (kind === "run")
    printSample(model, await watched((watch) => resume(folder, { ...options, ...watch })), json, folder);
  else
    printComparison(
      model,
      await watched((watch) => resumeComparison(folder, { ...options, ...watch })),
      json,
      folder,
    );
}

export function define(program: Command): void {
  program
    .command("resume")
    .description("finish an interrupted run or study, or extend a finished run")
    .argument("<folder>", "as given to --out")
    .option("--sweeps <count>", "the new total of measured sweeps of each chain", parseNumber)
    .option("--time <duration>", "go on for this long, such as 10s or 2m", parseDuration)
    .option("--threads <count>", "threads (default: one for each core)", parseNumber)
    .addOption(checkpointOption())
    .option("--json", "print one JSON object")
    .addHelpText("after", examples("resume my-run", "resume my-run --sweeps 1e6"))
    .action(run);
}
