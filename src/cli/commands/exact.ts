import type { Command } from "commander";
import { significant } from "../../core/digits.js";
import { type ExactOptions, type ExactReport, exact } from "../../exact/exact.js";
import { type Flags, modelFrom, withModel } from "../model-arguments.js";
import { printResult } from "../output.js";
import { table } from "../table.js";
import { examples, paragraphs } from "../text.js";

const DIGITS = 10;

function describe(description: string, { settings, law, ...figures }: ExactReport): string {
  const lawRows = Array.from(law?.values ?? [], (value, index) =>
    [value, law?.probabilities[index] as number].map((number) => significant(number, DIGITS)),
  );
  return paragraphs(
    `${description}, β = ${settings.beta}`,
    table(Object.entries(figures).map(([name, value]) => [name, significant(value, DIGITS)])),
    law && table([[law.observable ?? "value", "probability"], ...lawRows]),
  );
}

export function define(program: Command): void {
  withModel(program.command("exact").description("compute log Z and exact means"))
    .option("--law", "add the law of the order parameter")
    .option("--json", "print one JSON object")
    .addHelpText(
      "after",
      examples("exact potts --q 3 --n 1e5 --beta 2.8", "exact potts --q 10 --n 30 --beta 5 --law"),
    )
    .action(async (kind: string, flags: Flags) => {
      const [model, options] = await modelFrom<ExactOptions>(kind, flags);
      const report = exact(model, options);
      printResult(report, flags.json, () => describe(model.description, report));
      if (options.law && !report.law)
        console.error("This model's exact answer has no law of an order parameter.");
    });
}
