#!/usr/bin/env node
import { readdirSync, readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { InputError } from "../core/input-error.js";
import { BAD_INPUT } from "./output.js";

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
const program = new Command("equienergy")
  .version(version, "--version", "print the version")
  .description("Sample multimodal models, compute how slowly samplers mix, and learn when a run is trapped.")
  .exitOverride()
  .configureOutput({ outputError: (message, write) => write(`${message.trim().replaceAll("\n", " ")}\n`) });

// Each file in commands/ defines the command of its name. Start-up time counts, so load only the one asked for.
const folder = new URL("commands/", import.meta.url);
const available = readdirSync(folder).filter((file) => file.endsWith(".js"));
const requested = `${process.argv[2]}.js`;
for (const file of available.includes(requested) ? [requested] : available) {
  const { define } = await import(new URL(file, folder).href);
  define(program);
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof InputError) console.error(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
}
