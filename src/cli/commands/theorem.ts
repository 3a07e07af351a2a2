import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Command } from "commander";
import { InputError } from "../../core/input-error.js";
import type { TheoremOptions } from "../../exact/index.js";
import type { Report } from "../../plot/report.js";
import { printResult } from "../output.js";
import { parseNumber } from "../parse.js";
import { table } from "../table.js";
import { examples, paragraphs, wrap } from "../text.js";

type TheoremFlags = TheoremOptions & { out?: string; json?: boolean };

function describe({ title, introduction, sections }: Report): string {
  const prose = (texts: string[]): string[] => texts.map((text) => wrap(text, ""));
  const parts = sections.flatMap((section, index) => {
    const heading = `${index + 1}. ${section.title}`;
    return [
      `${heading}\n${"-".repeat(heading.length)}`,
      ...prose(section.paragraphs),
      section.table && table(section.table),
    ];
  });
  return paragraphs(title, ...prose(introduction), ...parts);
}

function writing(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new InputError(`cannot write ${path} (${(error as Error).message.split(",")[0]})`);
  }
}

/** Fails before the work rather than after it. */
function requireWritable(path: string): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error("it is a folder");
  accessSync(existing ? path : dirname(path), constants.W_OK);
}

async function run({ out, json, ...options }: TheoremFlags): Promise<void> {
  if (out !== undefined) writing(out, () => requireWritable(out));
  const { theorem, theoremPage, theoremReport } = await import("../../exact/theorem/theorem.js");
  const result = theorem({ ...options, onProgress: (step) => console.error(`computing ${step}`) });
  printResult(result, json, () => describe(theoremReport(result)));
  if (out === undefined) return;
  const page = await theoremPage(result);
  writing(out, () => writeFileSync(out, page));
  console.error(`wrote ${out}`);
}

export function define(program: Command): void {
  program
    .command("theorem")
    .description("compute each step of the proof that equi-energy sampling is slow on the Potts model")
    .option("--q <colours>", "number of colours, 3 or more (default: 3)", parseNumber)
    .option("--beta <number>", "between the transition and q (default: 2.8 for three colours)", parseNumber)
    .option(
      "--effort <factor>",
      "scales the work, and so the sizes reached: 0.001 to 10 (default: 1)",
      parseNumber,
    )
    .option("--out <file>", "also write one self-contained HTML page, with figures")
    .option("--json", "print one JSON object")
    .addHelpText("after", examples("theorem --out theorem.html", "theorem --q 4 --beta 3.4 --effort 0.1"))
    .action(run);
}
