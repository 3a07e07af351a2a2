import { InputError } from "../../core/input-error.js";
import { requireInteger } from "../../core/validate.js";
import { typedDuration } from "../../formats/typed-values.js";
import { checkedTable, type KeyType, parsedAs } from "./keys.js";

const KEYS: Record<string, KeyType> = {
  time: "duration",
  notice: "duration",
  tasks: "number",
  cpus: "number",
  memory: "text",
  partition: "text",
  account: "text",
  options: "texts",
};
/** Slurm may send a signal up to this much earlier than it was asked to. */
const SIGNAL_SLACK_SECONDS = 60;
const LONGEST_NOTICE = 65_535;
const MOST_TASKS = 100_000;
const MOST_CPUS = 1024;

/** The table [slurm] of a study, with its defaults. */
export interface SlurmSettings {
  /** The time limit of a task, in seconds. */
  time: number;
  /** A task is told to checkpoint this many seconds before its limit. */
  notice: number;
  /** The most tasks in the array. */
  tasks: number;
  cpus: number;
  memory?: string;
  partition?: string;
  account?: string;
  /** Further arguments for sbatch. */
  options: string[];
}

export function slurmSettings(table: object): SlurmSettings {
  const given = checkedTable<Partial<SlurmSettings>>(table, KEYS, "key of slurm");
  // Slurm takes a bare number for minutes and we for seconds, so neither is guessed.
  if (/\d$/.test(String(given.time)))
    throw new InputError('the time of slurm needs a unit, as in "90m" or "4h"');
  const time = parsedAs("time", given.time ?? "1h", typedDuration);
  const notice = requireInteger(
    "notice, in seconds,",
    parsedAs("notice", given.notice ?? "60s", typedDuration),
    1,
    LONGEST_NOTICE,
  );
  if (time < notice + SIGNAL_SLACK_SECONDS)
    throw new InputError("the time of slurm must be at least a minute more than its notice");
  return {
    ...given,
    time,
    notice,
    // By default, Slurm refuses an array of more than 1,001.
    tasks: requireInteger("tasks", given.tasks ?? 1000, 1, MOST_TASKS),
    cpus: requireInteger("cpus", given.cpus ?? 1, 1, MOST_CPUS),
    options: [given.options ?? []].flat(),
  };
}
