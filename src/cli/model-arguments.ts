import { type Command, Option } from "commander";
import type { Model } from "../core/model.js";
import { flagOf } from "../formats/flag.js";
import { MODEL_KINDS } from "../models/registry.js";
import { MODEL_PARAMETERS, namedModel } from "../node/model-parameters.js";
import { forFlag, parseNumber } from "./parse.js";

export type Flags = Record<string, unknown> & { json?: boolean };

export function withModel(command: Command, argument = "<model>"): Command {
  command
    .argument(argument, `${MODEL_KINDS.join(", ")}, or a file with a target or a model (.ts, .js, .mjs)`)
    .optionsGroup("Model:");
  for (const [key, [placeholder, description, parse]] of Object.entries(MODEL_PARAMETERS)) {
    const option = new Option(`${flagOf(key)} <${placeholder}>`, description);
    command.addOption(parse ? option.argParser(forFlag(parse)) : option);
  }
  return command.option("--beta <number>", "inverse temperature", parseNumber).optionsGroup("Options:");
}

/** Builds the model, and returns it with the flags that are left for the library's options. */
export async function modelFrom<Options>(
  kind: string,
  { json: _, ...flags }: Flags,
): Promise<[Model, Options]> {
  const pick = (ofModel: boolean): Flags =>
    Object.fromEntries(Object.entries(flags).filter(([key]) => key in MODEL_PARAMETERS === ofModel));
  return [await namedModel(kind, pick(true)), pick(false) as Options];
}
