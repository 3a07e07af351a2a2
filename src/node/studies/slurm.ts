import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../core/input-error.js";
import { requireInteger } from "../../core/validate.js";
import { writeWhole } from "../files/disk.js";
import { sha256 } from "../files/inputs.js";
import { readText } from "../read-text.js";
import { FILES } from "../runs/layout.js";
import { type Controls, runPoints } from "./run-points.js";
import { checkpointPath, openStudy, type Point, pointFolder, type StoredStudy } from "./stored-study.js";

const MAIN = fileURLToPath(new URL("../../cli/main.js", import.meta.url));
const SLURM = "slurm";
/** For each task of the last array, the ids of its points. */
const TASKS = join(SLURM, "tasks.json");

export interface Submission {
  arrayJob: string;
  mergeJob: string;
  tasks: number;
}

/** No shell reads the arguments. */
function call(program: string, words: string[], cwd?: string): string {
  const { error, status, stdout, stderr } = spawnSync(program, words, {
    cwd,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (error) throw new InputError(`cannot run ${program}; is this a Slurm cluster?`, { cause: error });
  if (status !== 0) throw new InputError(`${program} failed: ${stderr.trim().replaceAll("\n", "; ")}`);
  return stdout.trim();
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** With exec, Node is the batch process, and so the one that Slurm warns. */
export function batchScript(folder: string, flags: string): string {
  return `#!/bin/sh\nexec ${quoted(process.execPath)} ${quoted(MAIN)} scan ${quoted(resolve(folder))} ${flags}\n`;
}

/** Jobs are found by name, which needs no accounting database and no record that a kill could lose. */
function jobName(folder: string): string {
  return `equienergy-${sha256(realpathSync(folder)).slice(0, 12)}`;
}

/** The state of each of the study's jobs that Slurm has yet to finish. */
export function activeJobs(folder: string): string[] {
  if (!existsSync(join(folder, TASKS))) return [];
  try {
    return call("squeue", ["--noheader", "--array", `--name=${jobName(folder)}`, "--format=%T"])
      .split("\n")
      .filter(Boolean);
  } catch (error) {
    // The folder has been copied to a machine without Slurm.
    if (((error as Error).cause as NodeJS.ErrnoException | undefined)?.code === "ENOENT") return [];
    throw error;
  }
}

/** Submits an array that runs the points, and a job that merges whatever the array leaves. */
export function submit({ folder, manifest }: StoredStudy, points: Point[]): Submission {
  const { time, notice, tasks: most, cpus, memory, partition, account, options } = manifest.slurm;
  const tasks = Math.min(most, points.length);
  // Dealt in turn, since neighbours in a grid cost about the same.
  const shares = Array.from({ length: tasks }, (): string[] => []);
  for (const [index, { id }] of points.entries()) shares[index % tasks].push(id);
  mkdirSync(join(folder, SLURM), { recursive: true });
  writeWhole(join(folder, TASKS), [JSON.stringify(shares)]);

  const chosen = Object.entries({ time: Math.ceil(time / 60), mem: memory, partition, account }).filter(
    ([, value]) => value !== undefined,
  );
  const common = [
    ...chosen.map(([flag, value]) => `--${flag}=${value}`),
    ...options,
    "--parsable",
    `--job-name=${jobName(folder)}`,
  ];
  function sbatch(name: string, flags: string, own: string[]): string {
    const script = join(SLURM, `${name}.sh`);
    writeWhole(join(folder, script), [batchScript(folder, flags)]);
    // Slurm expands % in a log's whole path, and a backslash turns that off.
    const log = join(
      realpathSync(folder).replaceAll("%", "%%"),
      SLURM,
      name === "task" ? "%A_%a.log" : "%j-merge.log",
    );
    const output = log.includes("\\") ? "/dev/null" : log;
    return call(
      "sbatch",
      [...common, `--output=${output}`, "--open-mode=append", ...own, script],
      folder,
    ).split(";")[0];
  }
  const arrayJob = sbatch("task", '--task "$SLURM_ARRAY_TASK_ID"', [
    `--array=0-${tasks - 1}`,
    `--cpus-per-task=${cpus}`,
    "--requeue",
    `--signal=B:USR2@${notice}`,
  ]);
  return { arrayJob, mergeJob: sbatch("merge", "--merge", [`--dependency=afterany:${arrayJob}`]), tasks };
}

/** Changes whenever one of the points writes a checkpoint. */
function checkpointTimes({ folder, manifest }: StoredStudy, points: Point[]): string {
  const paths = points.map((point) =>
    manifest.draws ? join(pointFolder(folder, point), FILES.checkpoint) : checkpointPath(folder, point),
  );
  return paths.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs).join();
}

/** Runs one task of the array. Warned of its time limit by SIGUSR2, it checkpoints and queues itself again. */
export async function runTask(
  folder: string,
  task: number,
  controls: Omit<Controls, "threads">,
): Promise<"ended" | "interrupted"> {
  const study = openStudy(folder);
  const shares: string[][] = JSON.parse(readText(join(folder, TASKS)));
  const ids = new Set(shares[requireInteger("task", task, 0, shares.length - 1)]);
  const points = study.pending().filter(({ id }) => ids.has(id));
  const before = checkpointTimes(study, points);
  const outcomes = await runPoints(study, points, { ...controls, threads: study.manifest.slurm.cpus });
  if (outcomes.length === points.length) return "ended";
  if (controls.signal?.reason !== "SIGUSR2") return "interrupted";

  if (!outcomes.some(({ figures }) => figures) && checkpointTimes(study, points) === before) {
    throw new InputError(
      `task ${task} saved nothing within its time limit, so it is not requeued; raise the time of slurm`,
    );
  }
  console.error(
    `task ${task}: checkpointed with ${points.length - outcomes.length} of its points left; requeuing`,
  );
  call("scontrol", ["requeue", `${process.env.SLURM_ARRAY_JOB_ID}_${task}`]);
  return "interrupted";
}
