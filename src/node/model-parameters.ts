import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import { typedNumber, typedSides } from "../formats/typed-values.js";
import { buildModel, OWN_NUMBERS } from "../models/registry.js";
import type { SourceFile } from "../models/source-file.js";
import { readText } from "./read-text.js";

const TARGET_FILE = /\.[mc]?[jt]s$/i;

function loadFile(path: string): SourceFile {
  return { name: path, text: readText(path) };
}

type Parameter = [placeholder: string, description: string, parse?: (text: string) => unknown];

/** What describes a model, as a flag or as a key of a study. Each is the parameter of that name in its recipe. */
export const MODEL_PARAMETERS: Record<string, Parameter> = {
  q: ["colours", "number of colours", typedNumber],
  n: ["sites", "number of sites; without --p, all are coupled to each other", typedNumber],

  p: ["probability", "keep each edge with this probability (Erdős–Rényi)", typedNumber],
  disorderSeed: ["seed", "picks the random graph or the random energies (default: 0)", typedNumber],
  lattice: ["sides", "one to three sides, such as 64x64", typedSides],
  boundary: ["kind", "of the lattice: periodic (default) or open"],
  graph: ["file", "a graph whose weights are the couplings", loadFile],
  coupling: ["number", "multiplies every coupling (default: 1)", typedNumber],
  field: ["number", "a uniform field (default: 0)", typedNumber],
  file: ["file", "the instance of knapsack, maxcut or qubo", loadFile],
  format: ["name", "of a graph file, if in doubt: edges, gset, dimacs, matrix-market"],
  dialect: ["name", "of a QUBO file, if in doubt: qbsolv, mqlib, biqmac, coo"],
  ...Object.fromEntries(OWN_NUMBERS.map(([name, meaning]) => [name, ["number", meaning, typedNumber]])),
};

/** Builds a model of some kind from its parsed parameters, or loads a target file. */
export async function namedModel(kind: string, parameters: Record<string, unknown>): Promise<Model> {
  if (!TARGET_FILE.test(kind)) return buildModel({ kind, ...parameters });
  const [stray] = Object.keys(parameters);
  if (stray) throw new InputError(`${stray} does not apply to a target file`);
  console.log = console.error; // whatever the target prints must stay out of the result
  const { loadTarget } = await import("./load-target.js");
  return loadTarget(kind);
}
