import { type Command, Option } from "commander";
import { flagOf } from "../formats/flag.js";
import { SAMPLERS } from "../samplers/registry.js";
import { parseDuration, parseList, parseNumber } from "./parse.js";

const PARSERS = {
  number: parseNumber,
  numbers: (text: string): number[] => parseList(text).map(parseNumber),
  text: (text: string): string => text,
};

/** One flag for each option that a sampler declares. Samplers may share a name. The help speaks only of `listed`. */
export function withSamplerOptions(command: Command, listed = SAMPLERS): Command {
  const declared = SAMPLERS.flatMap((sampler) =>
    Object.entries(sampler.options ?? {}).map(([name, option]) => ({ sampler, name, ...option })),
  );
  command.optionsGroup("Options of samplers:");
  for (const name of new Set(declared.map((option) => option.name))) {
    const uses = declared.filter((option) => option.name === name);
    const shown = uses.filter(({ sampler }) => listed.includes(sampler));
    const meanings = [...new Set(shown.map((use) => use.description))].map((meaning) => {
      const owners = shown.filter((use) => use.description === meaning).map((use) => use.sampler.name);
      return `${owners.join(", ")}: ${meaning}`;
    });
    const { type } = uses[0];
    const option = new Option(
      type === "flag" ? flagOf(name) : `${flagOf(name)} <${type}>`,
      meanings.join("; "),
    );
    if (type !== "flag") option.argParser<unknown>(PARSERS[type]);
    command.addOption(option.hideHelp(shown.length === 0));
  }
  return command;
}

export function checkpointOption(): Option {
  return new Option("--checkpoint-every <duration>", "time between checkpoints (default: 30s)").argParser(
    parseDuration,
  );
}

/** The flags that sample and compare share. */
export function withRunOptions(command: Command): Command {
  command
    .option("--sweeps <count>", "measured sweeps of each chain; the result is then reproducible", parseNumber)
    .option(
      "--time <duration>",
      "time for the whole run, such as 10s or 2m (default: until mixed, at most 20s)",
      parseDuration,
    )
    .option("--chains <count>", "independent chains (default: the sampler's choice)", parseNumber)
    .option("--threads <count>", "threads (default: one for each core)", parseNumber)
    .option("--seed <integer>", "seed (default: a random one, which is reported)", parseNumber)
    .option("--start <phase>", "such as disordered or ordered (default: chains are dealt over all phases)")
    .option(
      "--reweight <betas>",
      "also estimate the means at these betas, separated by commas",
      PARSERS.numbers,
    )
    .option("--no-exact-check", "judge the run without the exact law")
    .option(
      "--configurations",
      "add each chain's last configuration to the JSON; with --out, store every one",
    )
    .option("--json", "print one JSON object")
    .optionsGroup("Storing:")
    .option("--out <folder>", "store the draws, checkpoints and result in a new folder")
    .option("--thin <count>", "store one draw in so many; the estimates use all", parseNumber)
    .addOption(checkpointOption());
  return withSamplerOptions(command);
}
