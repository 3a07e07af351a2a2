import { basename, relative, resolve } from "node:path";
import { stringify } from "smol-toml";
import { InputError } from "../core/input-error.js";
import type { Report, Section } from "../plot/report.js";
import { commandSection, flagsOf, modelWords } from "../report/command.js";
import { comparisonReport } from "../report/comparison.js";
import { Digest } from "../report/digest.js";
import { runReport } from "../report/run.js";
import { studyReport } from "../report/study.js";
import { folderKind } from "./files/manifest.js";
import type { RunManifest } from "./runs/layout.js";
import { openComparison, openRun, type StoredRun } from "./runs/stored-run.js";
import { openStudy, type StudyManifest } from "./studies/stored-study.js";

/** Fewer draws than this make no picture. */
const LEAST_DRAWS = 2;

function digestOf(run: StoredRun): Digest | undefined {
  const { stored, options } = run.manifest;
  if (stored.draws < LEAST_DRAWS) return undefined;
  const digest = new Digest(options.thin);
  for (const block of run.blocks()) digest.add(block);
  return digest;
}

function reproduction(command: string, { model, inputs }: RunManifest, options: object): Section {
  const words = modelWords(model, inputs[0] && relative(".", inputs[0].path));
  // Thinning changes only what is stored, and the command stores nothing.
  const flags = flagsOf({ ...options, thin: undefined });
  if (!words) {
    const paragraphs = ["A program built this model, and ran it with these settings."];
    return { ...commandSection([]), paragraphs, code: flags.join(" ") };
  }
  const caveat = flags.includes("--sweeps")
    ? "The numbers repeat exactly, unless the run was extended."
    : "The clock set this run's length, so the numbers repeat only within their errors.";
  return commandSection([command, ...words, ...flags], caveat);
}

function noResult(folder: string, error?: string): InputError {
  return new InputError(
    `${folder} has no result${error ? `: ${error}` : " yet; let it finish, or resume it"}`,
  );
}

function ofRun(folder: string): Report {
  const run = openRun(folder);
  const { manifest } = run;
  const result = run.result();
  if (!result) throw noResult(folder, manifest.error);
  const report = runReport(manifest.description, result, digestOf(run));
  if (manifest.error) report.introduction.unshift(`The run failed: ${manifest.error}.`);
  report.sections.push(reproduction("sample", manifest, { ...manifest.options, ...manifest.samplerOptions }));
  return report;
}

function ofComparison(folder: string): Report {
  const stored = openComparison(folder);
  const samplers = Object.keys(stored);
  const runs = Object.fromEntries(
    samplers.flatMap((name) => {
      const result = stored[name].result();
      return result ? [[name, result]] : [];
    }),
  );
  const ended = Object.keys(runs);
  if (ended.length === 0) throw noResult(folder);

  const { manifest } = stored[ended[0]];
  const digests = Object.fromEntries(ended.map((name) => [name, digestOf(stored[name])]));
  const report = comparisonReport(manifest.description, { runs, exact: runs[ended[0]].exact }, digests);
  const missing = samplers.filter((name) => !ended.includes(name));
  if (missing.length > 0) report.introduction.push(`There is no result yet for ${missing.join(", ")}.`);
  const ownOptions = Object.assign({}, ...samplers.map((name) => stored[name].manifest.samplerOptions));
  const options = { ...manifest.options, sampler: undefined, samplers, ...ownOptions };
  report.sections.push(reproduction("compare", manifest, options));
  return report;
}

/** A file for `scan` that gives the same points. A sampler's own options are at its points only. */
function studyFile({ command, axes, points }: StudyManifest): string {
  const entries = points.flatMap(({ parameters }) => Object.entries(parameters));
  const grid = axes.map((axis) => {
    const values = entries.filter(([key]) => key === axis).map(([, value]) => value);
    return [axis, [...new Map(values.map((value) => [`${value}`, value])).values()]];
  });
  return stringify({ command, ...Object.fromEntries([...entries, ...grid]) });
}

function ofStudy(folder: string): Report {
  const study = openStudy(folder);
  const { label, axes } = study.manifest;
  const report = studyReport({ title: label ?? basename(resolve(folder)), axes, rows: study.table().rows });
  const section = commandSection([], "Save this as study.toml, and run: equienergy scan study.toml");
  report.sections.push({ ...section, code: studyFile(study.manifest) });
  return report;
}

/** A stored run, comparison or study as a document. It reads every draw once, and runs none of a target's code. */
export function folderReport(folder: string): Report {
  return { run: ofRun, comparison: ofComparison, study: ofStudy }[folderKind(folder)](folder);
}
