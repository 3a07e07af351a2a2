import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../core/input-error.js";
import { requireInteger, requireKnownKeys } from "../../core/validate.js";
import { csvPieces } from "../export/csv.js";
import { sheetOfTable } from "../export/sheet.js";
import { writeWhole } from "../files/disk.js";
import { withLock } from "../files/lock.js";
import { kindIfAny, requireEmptyFolder, writeManifest } from "../files/manifest.js";
import { planStudy, type StudySource } from "./plan.js";
import { type Controls, runPoints } from "./run-points.js";
import { activeJobs, type Submission, submit } from "./slurm.js";
import { type StudyStatus, statusOf } from "./status.js";
import { openStudy, StoredStudy } from "./stored-study.js";

const MOST_THREADS = 1024;
const FIRST_POLL_MS = 1000;
const LONGEST_POLL_MS = 60_000;
const POLL_GROWTH = 1.1;

export interface ScanOptions extends Partial<Controls> {
  /** The study's folder. Default: its key `out`, or else NAME-results beside NAME.toml. */
  out?: string;
  /** Submits the points to Slurm instead of running them. */
  slurm?: boolean;
  /** With `slurm`, returns only when the jobs have ended. */
  wait?: boolean;
}

export interface ScanReport extends StudyStatus {
  /** The merged table, if it was written. */
  table?: string;
  submitted?: Submission;
}

/** Writes table.csv from the outcomes so far. */
export function mergeStudy(folder: string): ScanReport {
  const study = openStudy(folder);
  const table = join(folder, "table.csv");
  writeWhole(table, csvPieces(sheetOfTable(study.table())));
  return { ...statusOf(study), table };
}

/** How far a study has come. Nothing is run or written. */
export function studyStatus(source: StudySource, out?: string): StudyStatus {
  const { folder, manifest } = planStudy(source, out);
  return statusOf(new StoredStudy(folder, manifest), activeJobs(folder));
}

async function waitForJobs(folder: string, { signal, onProgress }: ScanOptions): Promise<ScanReport> {
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(POLL_GROWTH * pause, LONGEST_POLL_MS)) {
    await sleep(pause, undefined, { signal }).catch(() => {});
    const status = studyStatus(folder);
    if (Object.keys(status.jobs).length === 0) return withLock(folder, async () => mergeStudy(folder));
    if (signal?.aborted) return status;
    onProgress?.({ finished: status.points - status.missing, total: status.points });
  }
}

/** Runs the points of a study that are not yet done, and merges all into one table. */
export async function scan(source: StudySource, options: ScanOptions = {}): Promise<ScanReport> {
  requireKnownKeys(options, ["out", "threads", "slurm", "wait", "signal", "onProgress"]);
  if (options.wait && !options.slurm) throw new InputError("wait applies only with slurm");
  if (options.slurm && options.threads !== undefined)
    throw new InputError("under Slurm, set cpus in [slurm] instead of threads");
  const threads = requireInteger("threads", options.threads ?? availableParallelism(), 1, MOST_THREADS);
  const { folder, manifest } = planStudy(source, options.out);
  if (kindIfAny(folder) !== "study") requireEmptyFolder(folder);

  const report = await withLock(folder, async (): Promise<ScanReport> => {
    if (activeJobs(folder).length > 0)
      throw new InputError(`${folder} still has jobs in Slurm; wait for them, or cancel them`);
    writeManifest(folder, "study", manifest);
    const study = openStudy(folder);
    const pending = study.pending();
    if (options.slurm && pending.length > 0) return { ...statusOf(study), submitted: submit(study, pending) };
    await runPoints(study, pending, { ...options, threads });
    return mergeStudy(folder);
  });
  return report.submitted && options.wait
    ? { ...(await waitForJobs(folder, options)), submitted: report.submitted }
    : report;
}
