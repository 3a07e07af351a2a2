import type { Model, Recipe } from "../core/model.js";
import { requireChoice } from "../core/validate.js";
import { type FileReader, graphFrom, quboFromFile } from "./source-file.js";

interface Registration {
  /** On demand, so that a command pays only for its own model. A builder checks its own parameters. */
  load(): Promise<(parameters: never) => Model | Promise<Model>>;
  /** Turns a file among the parameters into what the builder takes. */
  readFile?: FileReader;
  /** Numeric parameters that no other model has, with their meanings. Each becomes a flag and a key of studies. */
  numbers?: Record<string, string>;
}

const MODELS: Record<string, Registration> = {
  potts: { load: async () => (await import("./potts.js")).potts, readFile: graphFrom("graph") },
  ising: { load: async () => (await import("./ising.js")).ising, readFile: graphFrom("graph") },
  "curie-weiss": { load: async () => (await import("./ising.js")).ising },
  beg: { load: async () => (await import("./beg.js")).beg, numbers: { k: "the coupling K" } },
  rem: { load: async () => (await import("./rem.js")).rem },
  knapsack: { load: async () => (await import("./knapsack.js")).knapsack },
  maxcut: { load: async () => (await import("./maxcut.js")).maxcut, readFile: graphFrom("file") },
  qubo: { load: async () => (await import("./qubo.js")).qubo, readFile: quboFromFile },
};

export const MODEL_KINDS: readonly string[] = Object.keys(MODELS);

export const OWN_NUMBERS: readonly [name: string, meaning: string][] = MODEL_KINDS.flatMap((kind) =>
  Object.entries(MODELS[kind].numbers ?? {}).map(([name, meaning]): [string, string] => [
    name,
    `${kind}: ${meaning}`,
  ]),
);

export async function buildModel({ kind, ...parameters }: Recipe): Promise<Model> {
  const { load, readFile } = MODELS[requireChoice("model", kind, MODEL_KINDS)];
  const build = await load();
  const model = await build(((await readFile?.(parameters)) ?? parameters) as never);
  // A command that repeats the run must read its file in the same way.
  const { format } = parameters;
  return format ? { ...model, parameters: { ...(model.parameters as Recipe), format } } : model;
}
