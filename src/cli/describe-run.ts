import { roundedToError, significant } from "../core/digits.js";
import type { Model } from "../core/model.js";
import { isTarget } from "../core/path.js";
import { withCommas } from "../core/validate.js";
import { exactValue } from "../exact/exact.js";
import { inPanels } from "../report/shapes.js";
import { diagnostics, estimateTable, modeTable, transitionTable } from "../report/tables.js";
import type { CompareResult } from "../run/compare.js";
import type { SampleResult } from "../run/result.js";
import { histogramText } from "./histogram.js";
import { table } from "./table.js";
import { amount, paragraphs, wrap } from "./text.js";

const LAWS_PER_PANEL = 4;
const SHOWN_QUANTILES = [0.025, 0.5, 0.975];
const MOST_MODES = 12;

type NamedLaw = [name: string, masses: Float64Array];

function heading(model: Model, { settings }: SampleResult): string {
  return `${model.description}, β = ${settings.beta}, ${settings.start} start, seed ${settings.seed}`;
}

function lawsText(runs: [string, SampleResult][]): string | undefined {
  const { histogram } = runs[0][1];
  if (!histogram) return undefined;
  const sampled = runs.map(([name, run]): NamedLaw => [name, run.histogram?.sampled as Float64Array]);
  const exact: NamedLaw[] = histogram.exact ? [["exact", histogram.exact]] : [];
  const panels = inPanels(sampled, LAWS_PER_PANEL).map((laws) =>
    histogramText(histogram, [...laws, ...exact]),
  );
  return paragraphs(...panels);
}

function effort({ settings, choice, sweeps, updates, steps, seconds, cancelled }: SampleResult): string {
  const work = `${amount(updates)} updates${steps === undefined ? "" : ` in ${amount(steps)} steps`}`;
  const length =
    sweeps >= 100 || Number.isInteger(sweeps) ? withCommas(Math.round(sweeps)) : significant(sweeps, 2);
  const chains = `${settings.chains} × ${length} sweeps${cancelled ? ", cancelled" : ""}`;
  return `${choice?.sampler ?? settings.sampler}: ${chains}; ${work}, ${significant(seconds, 2)} s`;
}

function quantileCells(result: SampleResult, name: string): string[] {
  const quantiles = result.marginals?.[name]?.quantiles;
  return SHOWN_QUANTILES.map((probability) => significant(quantiles?.[probability] ?? Number.NaN));
}

function modesText({ modes = [] }: SampleResult): string | undefined {
  if (modes.length < 2) return undefined;
  const more = modes.length > MOST_MODES ? `\nand ${modes.length - MOST_MODES} lighter modes` : "";
  return table(modeTable(modes.slice(0, MOST_MODES))) + more;
}

function reweightedText({ reweighted = [] }: SampleResult): string | undefined {
  const rows = reweighted.flatMap(({ beta, covered, estimates }) =>
    covered
      ? Object.entries(estimates).map(([name, { mean, mcse }]) => [
          String(beta),
          name,
          ...roundedToError(mean, mcse),
        ])
      : [[String(beta), "not covered by this run"]],
  );
  return rows.length > 0 ? table([["β", "reweighted", "mean", "± mcse"], ...rows]) : undefined;
}

export function describeSample(model: Model, result: SampleResult): string {
  const { verdict, estimates, choice, best } = result;
  const rows = estimateTable(result);
  const transition = transitionTable(result);
  if (isTarget(model)) {
    rows[0].push(...SHOWN_QUANTILES.map((probability) => `${100 * probability}%`));
    for (const [index, name] of Object.keys(estimates).entries())
      rows[1 + index].push(...quantileCells(result, name));
  }
  const bestFigures = Object.entries(best ?? {}).filter(([, value]) => typeof value === "number");
  return paragraphs(
    wrap(`${verdict.status.toUpperCase()}: ${verdict.reason}`),
    [
      heading(model, result),
      effort(result),
      ...(choice ? [wrap(`Chosen because ${choice.reason}.`)] : []),
    ].join("\n"),
    table(rows),
    modesText(result),
    transition && table(transition),
    reweightedText(result),
    best &&
      `best seen: ${bestFigures.map(([name, value]) => `${name} ${Number((value as number).toPrecision(15))}`).join(", ")}`,
    lawsText([["sampled", result]]),
  );
}

export function describeComparison(model: Model, { runs, exact }: CompareResult): string {
  const entries = Object.entries(runs);
  const observable = model.orderParameter?.observable ?? model.observables[1] ?? "energy";
  const rows = entries.map(([name, { verdict, estimates, updates, seconds }]) => {
    const estimate = estimates[observable];
    const status = verdict.status === "mixed" ? "mixed" : verdict.status.toUpperCase();
    const cost = [amount(updates), significant(seconds, 2)];
    return [name, status, ...roundedToError(estimate.mean, estimate.mcse), ...diagnostics(estimate), ...cost];
  });
  if (exact) rows.push(["exact", "", significant(exactValue(exact, observable) ?? Number.NaN, 6)]);
  const doubts = entries.filter(([, { verdict }]) => verdict.status !== "mixed");
  return paragraphs(
    heading(model, entries[0][1]),
    table([["sampler", "verdict", observable, "± mcse", "ESS", "R-hat", "updates", "seconds"], ...rows]),
    doubts.map(([name, { verdict }]) => wrap(`${name}: ${verdict.reason}`)).join("\n"),
    lawsText(entries),
  );
}
