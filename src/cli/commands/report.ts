import { join } from "node:path";
import type { Command } from "commander";
import { folderKind } from "../../node/files/manifest.js";
import { FIGURES_OPTION, preparePages, writeReport } from "../pages.js";
import { examples } from "../text.js";

async function run(folder: string, { out, figures }: { out?: string; figures?: string }): Promise<void> {
  // A mistyped folder must be refused before the page's folder is made.
  folderKind(folder);
  const pages = { report: out ?? join(folder, "report.html"), figures };
  preparePages(pages);
  const { folderReport } = await import("../../node/folder-report.js");
  await writeReport(pages, folderReport(folder));
}

export function define(program: Command): void {
  program
    .command("report")
    .description("write one self-contained HTML page for a stored run, comparison or study")
    .argument("<folder>", "made by sample, compare or scan")
    .option("--out <file>", "the page (default: report.html in the folder)")
    .option(...FIGURES_OPTION)
    .addHelpText("after", examples("report my-run", "report my-run --out run.html --figures figures"))
    .action(run);
}
