import { InvalidArgumentError } from "commander";
import type { SourceFile } from "../models/source-file.js";
import { readText } from "../node/read-text.js";
import { parseNumber } from "./parse.js";

function parseSides(text: string): number[] {
  const sides = text.split(/[x×]/i).map(Number);
  if (!sides.every((side) => side > 0)) throw new InvalidArgumentError("Expected sides such as 64x64.");
  return sides;
}

function loadFile(path: string): SourceFile {
  return { name: path, text: readText(path) };
}

/** The flags that describe a model. Each becomes the parameter of the same name in its recipe. */
export const MODEL_FLAGS: [flag: string, description: string, parse?: (text: string) => unknown][] = [
  ["--q <colours>", "number of colours", parseNumber],
  ["--n <sites>", "number of sites; without --p, all are coupled to each other", parseNumber],
  ["--k <coupling>", "the coupling K of beg", parseNumber],
  ["--p <probability>", "keep each edge with this probability (Erdős–Rényi)", parseNumber],
  ["--disorder-seed <seed>", "picks the random graph or the random energies (default: 0)", parseNumber],
  ["--lattice <sides>", "one to three sides, such as 64x64", parseSides],
  ["--boundary <kind>", "of the lattice: periodic (default) or open"],
  ["--graph <file>", "a graph whose weights are the couplings", loadFile],
  ["--coupling <number>", "multiplies every coupling (default: 1)", parseNumber],
  ["--field <number>", "a uniform field (default: 0)", parseNumber],
  ["--file <file>", "the instance of knapsack, maxcut or qubo", loadFile],
  ["--format <name>", "of a graph file, if in doubt: edges, gset, dimacs, matrix-market"],
  ["--dialect <name>", "of a QUBO file, if in doubt: qbsolv, mqlib, biqmac, coo"],
];
