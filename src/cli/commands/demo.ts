import type { Command } from "commander";
import { significant } from "../../core/digits.js";
import { potts } from "../../models/potts.js";
import "../../node/node-platform.js";
import { type CompareResult, compare } from "../../run/compare.js";
import { describeComparison } from "../describe-run.js";
import { printResult } from "../output.js";
import { paragraphs, wrap } from "../text.js";
import { watched } from "../watch.js";

const SECONDS_EACH = 6;

function lesson({ runs, exact }: CompareResult): string | undefined {
  if (!runs.direct || !exact) return undefined;
  const share = (sampler: string): string => significant(runs[sampler].estimates.largestShare.mean, 2);
  const caveat =
    runs.multicanonical.verdict.status === "mixed"
      ? ""
      : ` so far: as its verdict says, ${SECONDS_EACH} s were too few here to trust that`;
  return wrap(
    `In truth one colour takes ${significant(exact.meanLargestShare, 2)} of the sites. Metropolis says ` +
      `${share("metropolis")} and the equi-energy sampler, with a perfect archive, ${share("ebbers-lowe")}: its jumps ` +
      "keep the energy, and the way out must change it. That is Ebbers and Löwe's theorem, and small error bars " +
      `do not betray it. Multicanonical weights flatten the barrier, and give ${share("multicanonical")}${caveat}.`,
    "",
  );
}

export function define(program: Command): void {
  program
    .command("demo")
    .description("watch the paper's sampler fall into its trap")
    .option("--json", "print one JSON object")
    .action(async ({ json }: { json?: boolean }) => {
      const model = potts({ q: 3, n: 20_000 });
      const samplers = ["metropolis", "ebbers-lowe", "multicanonical", "direct"];
      const options = {
        beta: 2.8,
        start: "disordered",
        archive: "full",
        time: SECONDS_EACH,
        samplers,
      } as const;
      console.error(`Running ${samplers.length} samplers for ${SECONDS_EACH} s each.\n`);
      const result = await watched((watch) => compare(model, { ...options, ...watch }));
      printResult(result, json, () => paragraphs(describeComparison(model, result), lesson(result)));
    });
}
