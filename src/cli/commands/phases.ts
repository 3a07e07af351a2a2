import type { Command } from "commander";
import { significant } from "../../core/digits.js";
import { requireChoice } from "../../core/validate.js";
import { type PhasesOptions, type PhasesResult, phases } from "../../exact/phases.js";
import { printResult } from "../output.js";
import { parseNumber } from "../parse.js";
import { table } from "../table.js";
import { examples, paragraphs } from "../text.js";

const MEANINGS: Record<string, string> = {
  betaOrderedSpinodal: "ordered modes appear",
  betaCritical: "the transition",
  betaDisorderedSpinodal: "the centre stops being a mode",
  centreMass: "mass of the centre at the transition",
  orderedMass: "mass of each ordered mode at the transition",
  saddle: "largest share at the pass",
  ordered: "largest share in an ordered mode",
  centreBarrier: "per site, from the centre to the pass",
  orderedBarrier: "per site, from an ordered mode to the pass",
};

function describe({ settings, ...figures }: PhasesResult): string {
  return paragraphs(
    `mean-field Potts as N → ∞, q = ${settings.q}${settings.beta === undefined ? "" : `, β = ${settings.beta}`}`,
    table(
      Object.entries(figures).map(([name, value]) => [
        name,
        significant(value ?? Number.NaN, 10),
        MEANINGS[name],
      ]),
    ),
  );
}

export function define(program: Command): void {
  program
    .command("phases")
    .description("locate the transitions, modes and barriers as N → ∞")
    .argument("<model>", "potts")
    .option("--q <colours>", "number of colours", parseNumber)
    .option("--beta <number>", "add the modes and barriers at this inverse temperature", parseNumber)
    .option("--json", "print one JSON object")
    .addHelpText("after", examples("phases potts --q 3", "phases potts --q 3 --beta 2.8 --json"))
    .action((kind: string, { json, ...options }: PhasesOptions & { json?: boolean }) => {
      requireChoice("model", kind, ["potts"]);
      printResult(phases(options), json, describe);
    });
}
