import type { Command } from "commander";
import type { SampleOptions } from "../../run/options.js";
import { SAMPLER_NAMES } from "../../samplers/registry.js";
import { describeSample } from "../describe-run.js";
import { type Flags, modelFrom, withModel } from "../model-arguments.js";
import { NOT_MIXED, printResult } from "../output.js";
import { withRunOptions } from "../run-options.js";
import { examples } from "../text.js";
import { watched } from "../watch.js";
import "../../node/node-platform.js";
import { sample } from "../../run/sample.js";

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
    .addHelpText("after", "\nExit status: 0 mixed; 2 bad input; 3 finished, but trapped or undecided.")
    .action(async (kind: string, flags: Flags) => {
      const [model, options] = await modelFrom<SampleOptions>(kind, flags);
      const result = await watched((watch) => sample(model, { ...options, ...watch }));
      printResult(result, flags.json, () => describeSample(model, result));
      if (result.verdict.status !== "mixed") process.exitCode = NOT_MIXED;
    });
}
