import type { Report } from "../plot/report.js";
import type { ExportOptions, ExportReport } from "./export/export.js";
import type { StudySource } from "./studies/plan.js";
import type { ScanOptions, ScanReport } from "./studies/scan.js";
import type { StudyStatus } from "./studies/status.js";

// These load their parsers and writers on first use, so that importing the package stays quick.

/** Writes a run's draws, or a study's table, as CSV, Parquet or netCDF. */
export async function exportFolder(folder: string, options: ExportOptions): Promise<ExportReport> {
  return (await import("./export/export.js")).exportFolder(folder, options);
}

/** Runs the points of a study that are not yet done, and merges all into one table. */
export async function scan(study: StudySource, options?: ScanOptions): Promise<ScanReport> {
  return (await import("./studies/scan.js")).scan(study, options);
}

/** How far a study has come. Nothing is run or written. */
export async function studyStatus(study: StudySource, out?: string): Promise<StudyStatus> {
  return (await import("./studies/scan.js")).studyStatus(study, out);
}

/** A stored run, comparison or study as a document. */
export async function folderReport(folder: string): Promise<Report> {
  return (await import("./folder-report.js")).folderReport(folder);
}
