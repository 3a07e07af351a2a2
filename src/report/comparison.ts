import { significant } from "../core/digits.js";
import { exactValue } from "../exact/exact.js";
import type { Report, Section } from "../plot/report.js";
import type { CompareResult } from "../run/compare.js";
import type { Histogram } from "../run/result.js";
import type { Digest } from "./digest.js";
import { traceFigure } from "./draw-figures.js";
import { lawFigure } from "./laws.js";
import { withContent } from "./run.js";
import { inPanels } from "./shapes.js";
import { diagnostics, plusMinus } from "./tables.js";

const LAWS_PER_PANEL = 3;

type Comparison = Pick<CompareResult, "runs" | "exact">;

function estimateSection({ runs, exact }: Comparison, observable: string): Section {
  const rows = Object.entries(runs).map(([name, { verdict, estimates }]) => {
    const { mean, mcse } = estimates[observable];
    return [name, verdict.status, plusMinus(mean, mcse)];
  });
  const truth = exactValue(exact, observable);
  if (truth !== undefined) rows.push(["exact", "", significant(truth, 6)]);
  return { title: "Estimates", paragraphs: [], table: [["sampler", "verdict", observable], ...rows] };
}

function efficiencySection({ runs }: Comparison, observable: string): Section {
  const rows = Object.entries(runs).map(([name, { estimates, seconds }]) => {
    const estimate = estimates[observable];
    return [name, ...diagnostics(estimate), significant(estimate.ess / seconds, 3)];
  });
  return {
    title: "Efficiency",
    paragraphs: [`These are for ${observable}. ESS means something only where the verdict is mixed.`],
    table: [["sampler", "ESS", "R-hat", "ESS a second"], ...rows],
  };
}

function evidenceSection({ runs, exact }: Comparison): Section {
  const rows = Object.entries(runs).flatMap(([name, { logZ }]) =>
    logZ ? [[name, plusMinus(logZ.value, logZ.error)]] : [],
  );
  const truth = exact ? [["exact", exact.logZ.toFixed(4)]] : [];
  const table = rows.length > 0 ? [["sampler", "log Z"], ...rows, ...truth] : undefined;
  return { title: "Partition function", paragraphs: [], table };
}

/** Several samplers on one model, as a document. Those with a digest of their draws get a trace. */
export function comparisonReport(
  description: string,
  comparison: Comparison,
  digests: Record<string, Digest | undefined> = {},
): Report {
  const entries = Object.entries(comparison.runs);
  const [[, { settings, histogram, estimates }]] = entries;
  const observable = histogram?.observable ?? Object.keys(estimates)[0];
  const histograms = entries.flatMap(([name, run]): [string, Histogram][] =>
    run.histogram && run.sweeps > 0 ? [[name, run.histogram]] : [],
  );
  const traces = Object.entries(digests).flatMap(([sampler, digest]) => {
    if (!digest) return [];
    const figure = traceFigure(digest, observable);
    return [{ ...figure, name: `trace-${sampler}`, caption: `${sampler}: ${figure.caption}` }];
  });
  const verdicts = entries.map(([subject, { verdict }]) => ({ ...verdict, subject }));
  return {
    title: `${description}, β = ${settings.beta}`,
    verdicts: verdicts.toSorted(
      (first, second) => +(first.status === "mixed") - +(second.status === "mixed"),
    ),
    introduction: [
      `Each sampler had the whole budget, ${settings.start} starts and the seed ${settings.seed}.`,
    ],
    sections: withContent([
      estimateSection(comparison, observable),
      efficiencySection(comparison, observable),
      evidenceSection(comparison),
      { title: "Laws", paragraphs: [], figures: inPanels(histograms, LAWS_PER_PANEL).map(lawFigure) },
      { title: "Traces", paragraphs: [], figures: traces },
    ]),
  };
}
