import { InputError } from "../core/input-error.js";

/** A file that the command line has loaded. How to read it depends on the model and on other flags. */
export interface SourceFile {
  name: string;
  text: string;
}

type Parameters = Record<string, unknown>;
export type FileReader = (parameters: Parameters) => Promise<Parameters>;

function isSourceFile(value: unknown): value is SourceFile {
  return typeof (value as SourceFile | undefined)?.text === "string";
}

export function parsed<Result>({ name, text }: SourceFile, parse: (text: string) => Result): Result {
  try {
    return parse(text);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

/** Replaces a file under `key`, and its `format`, by a graph. Other parameters pass through. */
export function graphFrom(key: "graph" | "file"): FileReader {
  return async (parameters) => {
    const { [key]: source, format, ...others } = parameters;
    if (!isSourceFile(source)) return parameters;
    const { readGraph } = await import("../formats/graph.js");
    return { ...others, graph: parsed(source, (text) => readGraph(text, { format: format as never })) };
  };
}

export const quboFromFile: FileReader = async (parameters) => {
  const { file, dialect, ...others } = parameters;
  if (!isSourceFile(file)) return parameters;
  const { readQubo } = await import("../formats/qubo.js");
  return { ...others, problem: parsed(file, (text) => readQubo(text, { dialect: dialect as never })) };
};
