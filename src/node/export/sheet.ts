import type { StoredRun } from "../runs/stored-run.js";
import type { Cell, Table } from "../studies/stored-study.js";
import { resampled, stretchesOf } from "./stretches.js";

export const LOG_WEIGHT = "log_weight";

export interface Column {
  name: string;
  type: "INT32" | "DOUBLE" | "BOOLEAN" | "STRING";
  nullable: boolean;
}

/** A table on its way to a file, some rows at a time. */
export interface Sheet {
  columns: Column[];
  /** Each holds the same rows of every column. */
  batches: Iterable<ArrayLike<Cell>[]>;
  notes: Record<string, string>;
}

/** Observables keep their names, but for underscores after one that the export needs for itself. */
export function exportedNames(observables: readonly string[]): string[] {
  const taken = new Set(["chain", "draw", LOG_WEIGHT]);
  return observables.map((observable) => {
    let name = observable;
    while (taken.has(name)) name += "_";
    taken.add(name);
    return name;
  });
}

/** What a file that has room for it says of its origin. */
export function notesOf(run: StoredRun): Record<string, string> {
  const { packageVersion, model, options, samplerOptions } = run.manifest;
  return {
    inference_library: "equienergy",
    inference_library_version: packageVersion,
    settings: JSON.stringify({ model, ...options, ...samplerOptions }),
    verdict: run.result()?.verdict.status ?? "unfinished",
  };
}

export function countingFrom(first: number, length: number): Int32Array {
  const counts = new Int32Array(length);
  for (let index = 0; index < length; index++) counts[index] = first + index;
  return counts;
}

export function sheetOfDraws(run: StoredRun, resample: boolean): Sheet {
  const { observables, stored } = run.manifest;
  const hasWeights = stored.weighted && !resample;
  function* batches(): Generator<ArrayLike<number>[]> {
    for (const { chain, first, logWeights, columns } of stored.weighted && resample
      ? resampled(run)
      : stretchesOf(run)) {
      const { length } = logWeights;
      yield [
        new Int32Array(length).fill(chain),
        countingFrom(first, length),
        ...(hasWeights ? [logWeights] : []),
        ...columns,
      ];
    }
  }
  const typed = (type: Column["type"], names: string[]): Column[] =>
    names.map((name) => ({ name, type, nullable: false }));
  return {
    columns: [
      ...typed("INT32", ["chain", "draw"]),
      ...typed("DOUBLE", [...(hasWeights ? [LOG_WEIGHT] : []), ...exportedNames(observables)]),
    ],
    batches: batches(),
    notes: { ...notesOf(run), weights: hasWeights ? `weigh each row by exp(${LOG_WEIGHT})` : "equal" },
  };
}

function typeOf(cells: Cell[]): Column["type"] {
  const known = cells.find((cell) => cell !== null);
  if (typeof known === "boolean") return "BOOLEAN";
  return typeof known === "number" ? "DOUBLE" : "STRING";
}

export function sheetOfTable({ columns, rows }: Table): Sheet {
  const cells = columns.map((name) => rows.map((row) => row[name]));
  return {
    columns: columns.map((name, index) => ({ name, type: typeOf(cells[index]), nullable: true })),
    batches: [cells],
    notes: {},
  };
}
