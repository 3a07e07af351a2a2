#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { InputError } from "../core/input-error.js";
import { BAD_INPUT } from "./output.js";

type Definition = { define(program: Command): void };

// Loaded on demand: start-up time counts.
const COMMANDS: Record<string, () => Promise<Definition>> = {};

const program = new Command("equienergy")
  .description("Sample multimodal models, compute how slowly samplers mix, and learn when a run is trapped.")
  .exitOverride()
  .configureOutput({ outputError: (message, write) => write(`${message.trim().replaceAll("\n", " ")}\n`) });

const requested = process.argv[2];
const needed = Object.hasOwn(COMMANDS, requested) ? [COMMANDS[requested]] : Object.values(COMMANDS);
for (const load of needed) (await load()).define(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof InputError) console.error(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
}
