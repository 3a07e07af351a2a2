import "./node-platform.js";

export * from "../index.js";
export type { Report } from "../plot/report.js";
export type { ExportOptions, ExportReport } from "./export/export.js";
export { type FolderKind, folderKind } from "./files/manifest.js";
export { exportFolder, folderReport, scan, studyStatus } from "./lazy.js";
export { loadTarget } from "./load-target.js";
export { diagnoseRun } from "./runs/diagnose-run.js";
export type { RunManifest } from "./runs/layout.js";
export { type ResumeOptions, resume, resumeComparison } from "./runs/resume.js";
export { type CompareOptions, compare, type SampleOptions, sample } from "./runs/sample.js";
export { openComparison, openRun, type StoredRun } from "./runs/stored-run.js";
export type { ScanOptions, ScanReport } from "./studies/scan.js";
export type { StudyStatus } from "./studies/status.js";
export { openStudy, type StoredStudy, type Table } from "./studies/stored-study.js";
export { writeMixingTable } from "./write-mixing-table.js";
export { writeFigures, writePage } from "./write-report.js";
