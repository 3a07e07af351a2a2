import type { Command } from "commander";
import { parseDuration, parseNumber } from "./parse.js";

/** The flags that sample and compare share. */
export function withRunOptions(command: Command): Command {
  return command
    .option("--sweeps <count>", "measured sweeps of each chain; the result is then reproducible", parseNumber)
    .option(
      "--time <duration>",
      "time for the whole run, such as 10s or 2m (default: until mixed, at most 20s)",
      parseDuration,
    )
    .option("--chains <count>", "independent chains (default: the sampler's choice)", parseNumber)
    .option("--threads <count>", "threads (default: one for each core)", parseNumber)
    .option("--seed <integer>", "seed (default: a random one, which is reported)", parseNumber)
    .option("--start <phase>", "disordered or ordered (default: half of the chains each)")
    .option("--no-exact-check", "judge the run without the exact law")
    .option("--configurations", "add each chain's last configuration to the JSON")
    .option("--json", "print one JSON object")
    .optionsGroup("For ebbers-lowe:")
    .option("--levels <count>", "levels above level 0, and bands (default: the number of sites)", parseNumber)
    .option("--archive <kind>", "growing (default), or full: the paper's best case")
    .option("--memory <kind>", "visits (default) or distinct");
}
