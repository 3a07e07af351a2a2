import { type Command, Option } from "commander";
import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import { buildModel, MODEL_KINDS } from "../models/registry.js";
import { MODEL_FLAGS } from "./model-flags.js";
import { parseNumber } from "./parse.js";

const TARGET_FILE = /\.[mc]?[jt]s$/i;
const MODEL_KEYS = MODEL_FLAGS.map(([flag]) => new Option(flag).attributeName());

export type Flags = Record<string, unknown> & { json?: boolean };

export function withModel(command: Command, argument = "<model>"): Command {
  command
    .argument(argument, `${MODEL_KINDS.join(", ")}, or a target file (.ts, .js, .mjs)`)
    .optionsGroup("Model:");
  for (const [flag, description, parse] of MODEL_FLAGS) {
    const option = new Option(flag, description);
    command.addOption(parse ? option.argParser(parse) : option);
  }
  return command.option("--beta <number>", "inverse temperature", parseNumber).optionsGroup("Options:");
}

/** Builds the model, and returns it with the flags that are left for the library's options. */
export async function modelFrom<Options>(
  kind: string,
  { json: _, ...flags }: Flags,
): Promise<[Model, Options]> {
  const pick = (ofModel: boolean): Flags =>
    Object.fromEntries(Object.entries(flags).filter(([key]) => MODEL_KEYS.includes(key) === ofModel));
  if (TARGET_FILE.test(kind)) {
    const [stray] = Object.keys(pick(true));
    if (stray) throw new InputError(`${stray} does not apply to a target file`);
    console.log = console.error; // whatever the target prints must stay out of the result
    const { loadTarget } = await import("../node/load-target.js");
    return [await loadTarget(kind), pick(false) as Options];
  }
  return [await buildModel({ kind, ...pick(true) }), pick(false) as Options];
}
