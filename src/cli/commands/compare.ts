import type { Command } from "commander";
import "../../node/node-platform.js";
import { type CompareOptions, compare } from "../../node/runs/sample.js";
import { comparisonReport } from "../../report/comparison.js";
import { type Flags, modelFrom, withModel } from "../model-arguments.js";
import { type PageFlags, preparePages, withPageOptions, writePages } from "../pages.js";
import { parseList } from "../parse.js";
import { withRunOptions } from "../run-options.js";
import { inputFiles, printComparison } from "../run-outcome.js";
import { examples } from "../text.js";
import { watched } from "../watch.js";

export function define(program: Command): void {
  const command = program.command("compare").description("run several samplers, each with the whole budget");
  withModel(command).option("--samplers <names>", "separated by commas (default: all that suit)", parseList);
  withPageOptions(withRunOptions(command))
    .addHelpText(
      "after",
      examples(
        "compare potts --q 3 --n 100 --beta 2.9 --time 1s",
        "compare potts --q 4 --n 1000 --beta 3.3 --samplers metropolis,multicanonical --time 5s",
      ),
    )
    .action(async (kind: string, { report, figures, ...flags }: Flags & PageFlags) => {
      const [model, options] = await modelFrom<CompareOptions>(kind, flags);
      preparePages({ report, figures });
      const result = await watched((watch) => compare(model, { ...options, ...inputFiles(flags), ...watch }));
      printComparison(model, result, flags.json, options.out);
      const seed = options.seed === undefined ? ["--seed", `${result.seed}`] : [];
      await writePages({ report, figures }, comparisonReport(model.description, result), seed);
    });
}
