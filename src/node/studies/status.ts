import type { Parameters, StoredStudy } from "./stored-study.js";

export interface StudyStatus {
  folder: string;
  points: number;
  done: number;
  failed: number;
  missing: number;
  /** How many points have each verdict. */
  verdicts: Record<string, number>;
  /** Each failed point, by its place on the study's axes. */
  failures: { parameters: Parameters; failure: string }[];
  /** How many of the study's Slurm jobs are in each state. */
  jobs: Record<string, number>;
}

function tally(names: string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

export function statusOf(study: StoredStudy, jobs: string[] = []): StudyStatus {
  const { folder, manifest, outcomes } = study;
  const { done = 0, failed = 0, missing = 0 } = tally(manifest.points.map((point) => study.statusOf(point)));
  const verdicts = tally(
    manifest.points.flatMap(({ id }) => (outcomes.get(id)?.summary?.verdict as string) ?? []),
  );
  const failures = manifest.points.flatMap(({ id, parameters }) => {
    const failure = outcomes.get(id)?.failure;
    const place = Object.entries(parameters).filter(([key]) => manifest.axes.includes(key));
    return failure === undefined ? [] : { parameters: Object.fromEntries(place), failure };
  });
  return {
    folder,
    points: manifest.points.length,
    done,
    failed,
    missing,
    verdicts,
    failures,
    jobs: tally(jobs),
  };
}
