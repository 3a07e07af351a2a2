import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { InputError } from "../../core/input-error.js";
import { requireKnownKeys, withCommas } from "../../core/validate.js";
import { explained, PARTIAL, withFile } from "../files/disk.js";
import { folderKind } from "../files/manifest.js";
import { openComparison, openRun, type StoredRun } from "../runs/stored-run.js";
import { openStudy } from "../studies/stored-study.js";
import { type Sheet, sheetOfDraws, sheetOfTable } from "./sheet.js";

const FORMATS = { ".csv": "csv", ".parquet": "parquet", ".nc": "netcdf" } as const;
/** Draws are numbered in 32 bits. */
const MOST_DRAWS = 2 ** 31 - 1;

type Format = (typeof FORMATS)[keyof typeof FORMATS];

export interface ExportOptions {
  /** The file to write. Its extension gives the format: .csv, .parquet or .nc. */
  to: string;
  /** Resamples weighted draws to equal weights, as the posterior of a netCDF file always is. */
  resample?: boolean;
  /** Replaces the file if there is one. */
  force?: boolean;
}

export interface ExportReport {
  file: string;
  format: Format;
  /** Draws of all chains, or rows of a study's table. */
  rows: number;
  /** `column`: each row must be weighed by exp(log_weight). */
  weights: "equal" | "column" | "resampled";
}

async function writeSheet(path: string, format: Format, sheet: Sheet): Promise<void> {
  if (format === "parquet") return (await import("./parquet.js")).writeParquet(path, sheet);
  const { csvPieces } = await import("./csv.js");
  withFile(path, "w", (file) => {
    for (const piece of csvPieces(sheet)) writeFileSync(file, piece);
  });
}

async function exportDraws(
  run: StoredRun,
  path: string,
  format: Format,
  resample: boolean,
): Promise<Pick<ExportReport, "rows" | "weights">> {
  const { chains, draws, weighted } = run.manifest.stored;
  if (draws === 0) throw new InputError(`${run.folder} holds no draws yet; resume it first`);
  if (draws > MOST_DRAWS)
    throw new InputError(`an export takes at most ${withCommas(MOST_DRAWS)} draws of each chain`);
  if (format === "netcdf") await (await import("./netcdf.js")).writeNetcdf(path, run);
  else await writeSheet(path, format, sheetOfDraws(run, resample));
  const treatment = resample || format === "netcdf" ? "resampled" : "column";
  return { rows: chains * draws, weights: weighted ? treatment : "equal" };
}

async function exportTable(
  folder: string,
  path: string,
  format: Format,
): Promise<Pick<ExportReport, "rows" | "weights">> {
  if (format === "netcdf") throw new InputError("a study's table goes to .csv or .parquet");
  const table = openStudy(folder).table();
  await writeSheet(path, format, sheetOfTable(table));
  return { rows: table.rows.length, weights: "equal" };
}

/** Writes a run's draws, or a study's table, for other tools. Memory does not grow with the number of draws. */
export async function exportFolder(folder: string, options: ExportOptions): Promise<ExportReport> {
  requireKnownKeys(options, ["to", "resample", "force"]);
  const { to, resample = false, force } = options;
  const format = FORMATS[extname(String(to)).toLowerCase() as keyof typeof FORMATS];
  if (!format)
    throw new InputError(`cannot tell the format of ${to}; end it in ${Object.keys(FORMATS).join(" or ")}`);
  const kind = folderKind(folder);
  if (kind === "comparison") {
    throw new InputError(
      `${folder} holds a comparison; export one run, such as ${join(folder, Object.keys(openComparison(folder))[0])}`,
    );
  }
  if (existsSync(to) && !force)
    throw new InputError(`${to} exists; choose another name, or replace it with --force`);

  const partial = `${to}.${process.pid}${PARTIAL}`;
  try {
    writeFileSync(partial, "");
    const written = await (kind === "run"
      ? exportDraws(openRun(folder), partial, format, resample)
      : exportTable(folder, partial, format));
    renameSync(partial, to);
    return { file: to, format, ...written };
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    if (error instanceof InputError) error.message = error.message.replace(partial, () => to);
    throw explained(error, `write ${to}`);
  }
}
