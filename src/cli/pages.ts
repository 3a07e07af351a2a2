import type { Command } from "commander";
import { preparePage, requireFigureFolder, writeFigures, writePage } from "../node/write-report.js";
import type { Report } from "../plot/report.js";
import { commandSection } from "../report/command.js";

export interface PageFlags {
  report?: string;
  figures?: string;
}

export const FIGURES_OPTION = ["--figures <folder>", "save each figure there, as SVG and as PNG"] as const;

export function withPageOptions(command: Command): Command {
  return command
    .optionsGroup("Pages:")
    .option("--report <file>", "also write one self-contained HTML page")
    .option(...FIGURES_OPTION);
}

/** Fails before the work rather than after it. */
export function preparePages({ report, figures }: PageFlags): void {
  if (report !== undefined) preparePage(report);
  if (figures !== undefined) requireFigureFolder(figures);
}

export async function writeReport({ report, figures }: PageFlags, found: Report): Promise<void> {
  if (report !== undefined) {
    await writePage(found, report);
    console.error(`wrote ${report}`);
  }
  if (figures !== undefined)
    console.error(`wrote ${await writeFigures(found, figures)} figures in ${figures}`);
}

/** For the command that is running, which closes the page. `more` pins down what it left to chance. */
export function writePages(flags: PageFlags, found: Report, more: string[] = []): Promise<void> {
  const sections = [...found.sections, commandSection([...process.argv.slice(2), ...more])];
  return writeReport(flags, { ...found, sections });
}
