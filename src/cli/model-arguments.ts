import type { Command } from "commander";
import type { Model } from "../core/model.js";
import { parseNumber } from "./parse.js";

/** The flags that describe a model. Each becomes the parameter of the same name in its recipe. */
const MODEL_FLAGS: [flag: string, description: string, parse: (text: string) => unknown][] = [
  ["--q <colours>", "number of colours", parseNumber],
  ["--n <sites>", "number of sites, all coupled to each other", parseNumber],
];

const MODEL_KEYS = MODEL_FLAGS.map(([flag]) => flag.slice(2, flag.indexOf(" ")));

export type Flags = Record<string, unknown> & { json?: boolean };

export function withModel(command: Command, argument = "<model>"): Command {
  command.argument(argument, "potts").optionsGroup("Model:");
  for (const [flag, description, parse] of MODEL_FLAGS) command.option(flag, description, parse);
  return command.option("--beta <number>", "inverse temperature", parseNumber).optionsGroup("Options:");
}

/** Builds the model, and returns it with the flags that are left for the library's options. */
export async function modelFrom<Options>(
  kind: string,
  { json: _, ...flags }: Flags,
): Promise<[Model, Options]> {
  const { buildModel } = await import("../models/registry.js");
  const pick = (ofModel: boolean): Flags =>
    Object.fromEntries(Object.entries(flags).filter(([key]) => MODEL_KEYS.includes(key) === ofModel));
  return [await buildModel({ kind, ...pick(true) }), pick(false) as Options];
}
