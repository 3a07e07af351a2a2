import type { Command } from "commander";
import { SAMPLER_NAMES } from "../../samplers/registry.js";
import { type Flags, modelFrom, withModel } from "../model-arguments.js";
import { withRunOptions } from "../run-options.js";
import { inputFiles, printSample } from "../run-outcome.js";
import { examples } from "../text.js";
import { watched } from "../watch.js";
import "../../node/node-platform.js";
import { type SampleOptions, sample } from "../../node/runs/sample.js";

export function define(program: Command): void {
  const command = program
    .command("sample")
    .description("estimate a model's observables, with error bars and a verdict");
  withModel(command).option("--sampler <name>", `auto (default), ${SAMPLER_NAMES.join(", ")}`);
  withRunOptions(command)
    .addHelpText(
      "after",
      examples(
        "sample potts --q 3 --n 300 --beta 2.8",
        "sample potts --q 3 --n 3000 --beta 2.7726 --sampler multicanonical --time 10s",
        "sample potts --q 3 --n 30 --beta 2.9 --sampler ebbers-lowe --sweeps 2e3 --seed 1 --json",
      ),
    )
    .addHelpText(
      "after",
      "\nExit status: 0 mixed; 2 bad input; 3 finished, but trapped or undecided; 75 interrupted and saved.",
    )
    .action(async (kind: string, flags: Flags) => {
      const [model, options] = await modelFrom<SampleOptions>(kind, flags);
      const result = await watched((watch) => sample(model, { ...options, ...inputFiles(flags), ...watch }));
      printSample(model, result, flags.json, options.out);
    });
}
