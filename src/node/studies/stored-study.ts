import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Input } from "../files/inputs.js";
import { readManifest } from "../files/manifest.js";
import { readText } from "../read-text.js";
import type { SlurmSettings } from "./slurm-settings.js";

export const OUTCOMES = "outcomes";
export const POINTS = "points";

export type StudyCommand = "sample" | "exact" | "mixing";
export type Cell = string | number | boolean | null;
export type Parameters = Record<string, Cell | Cell[]>;

export interface Point {
  /** A hash of the command, the parameters and the contents of the files that they name. */
  id: string;
  parameters: Parameters;
}

/** study.json. */
export interface StudyManifest {
  command: StudyCommand;
  label?: string;
  /** The folder from which the study's paths start. */
  base: string;
  /** Whether each point has a run folder. */
  draws: boolean;
  checkpointEvery?: number;
  slurm: SlurmSettings;
  /** The parameters that take more than one value. */
  axes: string[];
  inputs: Input[];
  points: Point[];
}

/** One line of a file in outcomes/. */
export interface Outcome {
  id: string;
  /** Why the point failed. */
  failure?: string;
  /** What holds for the whole point, such as its verdict. */
  summary?: Record<string, Cell>;
  /** One for each quantity. */
  figures?: Record<string, Cell>[];
}

export interface Table {
  columns: string[];
  rows: Record<string, Cell>[];
}

const RESULT_COLUMNS: Record<StudyCommand, string[]> = {
  sample: [
    "quantity",
    "value",
    "error",
    "ess",
    "rhat",
    "exact",
    "verdict",
    "reason",
    "chosen",
    "runSeed",
    "measuredSweeps",
    "updates",
    "sites",
  ],
  exact: ["quantity", "value"],
  mixing: ["quantity", "value", "kind", "note"],
};

/** The run folder of a point, in a study that keeps draws. */
export function pointFolder(folder: string, { id }: Point): string {
  return join(folder, POINTS, id);
}

/** The checkpoint of an unfinished point, in a study that keeps none. */
export function checkpointPath(folder: string, point: Point): string {
  return `${pointFolder(folder, point)}.checkpoint`;
}

/** Each point's outcome. Every writer has a file of its own, and a line that a kill cut short does not count. */
function readOutcomes(folder: string): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  const path = join(folder, OUTCOMES);
  for (const name of existsSync(path) ? readdirSync(path).sort() : []) {
    for (const line of readText(join(path, name)).split("\n")) {
      try {
        const outcome: Outcome = JSON.parse(line);
        if (!outcomes.get(outcome.id)?.figures) outcomes.set(outcome.id, outcome);
      } catch {}
    }
  }
  return outcomes;
}

/** A study folder as it stands. */
export class StoredStudy {
  readonly outcomes: Map<string, Outcome>;

  constructor(
    readonly folder: string,
    readonly manifest: StudyManifest = readManifest<StudyManifest>(folder, "study"),
  ) {
    this.outcomes = readOutcomes(folder);
  }

  statusOf({ id }: Point): "done" | "failed" | "missing" {
    const outcome = this.outcomes.get(id);
    if (!outcome) return "missing";
    return outcome.figures ? "done" : "failed";
  }

  /** The points that are missing or have failed. Two that compute the same thing count once. */
  pending(): Point[] {
    const undone = this.manifest.points.filter((point) => this.statusOf(point) !== "done");
    return [...new Map(undone.map((point) => [point.id, point])).values()];
  }

  /** A row for each point and quantity, in the grid's order. A point that is not done has one row. */
  table(): Table {
    const { command, label, points } = this.manifest;
    const keys = [...new Set(points.flatMap(({ parameters }) => Object.keys(parameters)))];
    const columns = [
      ...(label === undefined ? [] : ["label"]),
      ...keys,
      ...RESULT_COLUMNS[command],
      "status",
      "failure",
      "point",
    ];
    const rows = points.flatMap((point) => {
      const { failure, summary, figures = [{}] } = this.outcomes.get(point.id) ?? {};
      const common = {
        label,
        ...point.parameters,
        reweight: null,
        ...summary,
        status: this.statusOf(point),
        failure,
        point: point.id,
      };
      return figures.map((figure) => {
        const known: Record<string, Cell | Cell[] | undefined> = { ...common, ...figure };
        const row: Record<string, Cell> = {};
        for (const column of columns) {
          const cell = known[column] ?? null;
          row[column] = Array.isArray(cell) ? cell.join() : cell;
        }
        return row;
      });
    });
    return { columns, rows };
  }
}

export function openStudy(folder: string): StoredStudy {
  return new StoredStudy(folder);
}
