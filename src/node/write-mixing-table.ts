import type { MixingBySampler, MixingBySize, MixingResult } from "../exact/index.js";
import { tablesOf } from "../report/mixing/by-size.js";
import { LINES } from "../report/mixing/lines.js";
import { writeWhole } from "./files/disk.js";
import { prepareFile } from "./write-report.js";

const HEADER_START = "sampler,N,log10Gap,";

/** Makes the table's folder, and refuses to replace anything but such a table. Call it before long work. */
export function prepareMixingTable(path: string): void {
  prepareFile(path, "a table from mixing", HEADER_START);
}

export async function writeRows(rows: MixingResult[], path: string): Promise<void> {
  prepareMixingTable(path);
  const { csvPieces } = await import("./export/csv.js");
  const fields = LINES.map(({ field }) => field).filter(
    (field) => field === "log10Gap" || rows.some((row) => typeof row[field] === "number"),
  );
  const cells = {
    sampler: rows.map(({ settings }) => settings.sampler),
    N: rows.map(({ sites }) => sites),
    ...Object.fromEntries(
      fields.map((field) => [field, rows.map((row) => (row[field] ?? null) as number | null)]),
    ),
    notes: rows.map(({ notes }) => Object.values(notes).join("; ")),
  };
  const columns = Object.keys(cells).map((name) => ({ name, type: "STRING", nullable: true }) as const);
  writeWhole(path, csvPieces({ columns, batches: [Object.values(cells)], notes: {} }));
}

/** Saves one line of CSV for each sampler and size, with every digit. */
export function writeMixingTable(result: MixingBySize | MixingBySampler, path: string): Promise<void> {
  return writeRows(
    tablesOf(result).flatMap(({ rows }) => rows),
    path,
  );
}
