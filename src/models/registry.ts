import type { Model, Recipe } from "../core/model.js";
import { requireChoice } from "../core/validate.js";
import { type FileReader, graphFrom, quboFromFile } from "./source-file.js";

/** A builder checks its own parameters, so it may be handed anything. */
type Builder = (parameters: never) => Model | Promise<Model>;

// Loaded on demand, so that a page or a command pays only for the model that it uses.
const BUILDERS: Record<string, () => Promise<Builder>> = {
  potts: async () => (await import("./potts.js")).potts,
  ising: async () => (await import("./ising.js")).ising,
  "curie-weiss": async () => (await import("./ising.js")).ising,
  beg: async () => (await import("./beg.js")).beg,
  rem: async () => (await import("./rem.js")).rem,
  knapsack: async () => (await import("./knapsack.js")).knapsack,
  maxcut: async () => (await import("./maxcut.js")).maxcut,
  qubo: async () => (await import("./qubo.js")).qubo,
};

const FILE_READERS: Record<string, FileReader | undefined> = {
  potts: graphFrom("graph"),
  ising: graphFrom("graph"),
  maxcut: graphFrom("file"),
  qubo: quboFromFile,
};

export const MODEL_KINDS: readonly string[] = Object.keys(BUILDERS);

export async function buildModel({ kind, ...parameters }: Recipe): Promise<Model> {
  const build = await BUILDERS[requireChoice("model", kind, MODEL_KINDS)]();
  return build(((await FILE_READERS[kind]?.(parameters)) ?? parameters) as never);
}
