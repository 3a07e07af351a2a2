import type { Recipe } from "../core/model.js";
import { flagOf } from "../formats/flag.js";
import type { Section } from "../plot/report.js";

/** What the recipes of these models record beside their file only describes it. */
const FILE_MODELS = ["knapsack", "maxcut", "qubo"];

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The library's options as the command line's flags. */
export function flagsOf(options: object): string[] {
  return Object.entries(options).flatMap(([key, value]) => {
    const flag = flagOf(key);
    if (key === "exactCheck") return value === false ? ["--no-exact-check"] : [];
    if (value === undefined || value === null || value === false) return [];
    return value === true ? [flag] : [flag, [value].flat().join(key === "lattice" ? "x" : ",")];
  });
}

/** A model on the command line, given the file that it came from. Undefined if a program built it. */
export function modelWords(model: Recipe | string, file?: string): string[] | undefined {
  if (typeof model === "string" || model.kind === "portable") return undefined;
  const { kind, graph, ...parameters } = model;
  if (kind !== "file" && !graph && !FILE_MODELS.includes(kind)) return [kind, ...flagsOf(parameters)];
  if (file === undefined) return undefined;
  if (kind === "file") return [file];
  const { format, dialect } = parameters;
  return [
    kind,
    ...flagsOf(FILE_MODELS.includes(kind) ? { file, format, dialect } : { ...parameters, graph: file }),
  ];
}

export function commandSection(words: string[], ...paragraphs: string[]): Section {
  return { title: "To reproduce it", paragraphs, code: ["equienergy", ...words.map(quoted)].join(" ") };
}
