import { significant } from "../core/digits.js";
import { withCommas } from "../core/validate.js";
import type { Figure } from "../plot/figure.js";
import type { Report, Section } from "../plot/report.js";
import type { SampleResult } from "../run/result.js";
import type { Digest } from "./digest.js";
import { marginalFigure, pairFigure, rankFigure, traceFigure } from "./draw-figures.js";
import { densitySection, flowSection } from "./ladder.js";
import { lawFigure } from "./laws.js";
import { estimateTable, modeTable, plusMinus, transitionTable } from "./tables.js";

/** These bound the size of the page. */
const MOST_DRAWN = 4;
const MOST_TABLE_ROWS = 500;
/** Spin models measure these only to derive their responses. */
export const POWERS = ["energySquared", "magnetisationSquared", "magnetisationFourth"];

function effortOf({ settings, choice, sweeps, updates, seconds, cancelled }: SampleResult): string {
  const length = sweeps >= 1 ? withCommas(Math.round(sweeps)) : significant(sweeps, 2);
  return (
    `Sampled by ${choice?.sampler ?? settings.sampler}${choice ? `, chosen because ${choice.reason}` : ""}. ` +
    `${settings.chains} × ${length} sweeps with ${settings.start} starts and the seed ${settings.seed}: ` +
    `${withCommas(updates)} updates in ${significant(seconds, 2)} s${cancelled ? ", until it was interrupted" : ""}.`
  );
}

/** The observables with the worst R-hat, in their own order. */
function drawnNames({ estimates }: SampleResult, { names }: Digest): string[] {
  const rhat = (name: string): number => estimates[name].rhat || 0;
  const candidates = names.filter((name) => !POWERS.includes(name));
  const worst = candidates.toSorted((first, second) => rhat(second) - rhat(first)).slice(0, MOST_DRAWN);
  return candidates.filter((name) => worst.includes(name));
}

function estimateSection(result: SampleResult): Section {
  const table = estimateTable(result);
  const best = Object.entries(result.best ?? {}).filter(([, value]) => typeof value === "number");
  const paragraphs = [
    result.verdict.status !== "mixed" && "The run has not mixed, so these error bars may be far too small.",
    best.length > 0 && `Best seen: ${best.map((entry) => entry.join(" ")).join(", ")}.`,
    table.length > MOST_TABLE_ROWS && `These are the first of ${withCommas(table.length - 1)} estimates.`,
  ];
  return {
    title: "Estimates",
    paragraphs: paragraphs.filter((paragraph) => paragraph !== false),
    table: table.slice(0, MOST_TABLE_ROWS),
  };
}

function reweightedSection({ reweighted = [] }: SampleResult): Section {
  const names = Object.keys(reweighted.find(({ covered }) => covered)?.estimates ?? {});
  const rows = names.map((name) => [
    name,
    ...reweighted.map(({ covered, estimates }) =>
      covered ? plusMinus(estimates[name].mean, estimates[name].mcse) : "–",
    ),
  ]);
  const uncovered = reweighted.filter(({ covered }) => !covered).map(({ beta }) => beta);
  return {
    title: "At other temperatures",
    paragraphs: uncovered.length > 0 ? [`Too few draws are typical of β = ${uncovered.join(", ")}.`] : [],
    table: rows.length > 0 ? [["β", ...reweighted.map(({ beta }) => `${beta}`)], ...rows] : undefined,
  };
}

function drawSections(result: SampleResult, digest?: Digest): Section[] {
  const { histogram, sweeps } = result;
  const section = (title: string, figures: Figure[]): Section => ({ title, paragraphs: [], figures });
  const law = histogram && sweeps > 0 ? [lawFigure([["sampled", histogram]])] : [];
  if (!digest) return [section("Laws", law)];

  const names = drawnNames(result, digest);
  const others = names.filter((name) => name !== histogram?.observable);
  const paired = names.length > 2 ? names.filter((name) => name !== "energy") : names;
  const pairs = paired.flatMap((across, index) =>
    paired.slice(index + 1).map((up) => pairFigure(digest, across, up)),
  );
  const traces = section(
    "Traces",
    names.map((name) => traceFigure(digest, name)),
  );
  if (names.length === MOST_DRAWN && digest.names.length > MOST_DRAWN)
    traces.paragraphs.push(`The figures show the ${MOST_DRAWN} observables with the worst R-hat.`);
  return [
    traces,
    section("Laws", [...law, ...others.map((name) => marginalFigure(digest, name))]),
    section("Pairs", pairs),
    section(
      "Ranks",
      names.map((name) => rankFigure(digest, name)),
    ),
  ];
}

export function withContent(sections: Section[]): Section[] {
  return sections.filter(
    ({ paragraphs, table, figures = [] }) => table || paragraphs.length + figures.length > 0,
  );
}

/** A run as a document. Without a digest of its draws, it has no traces, pairs or ranks. */
export function runReport(description: string, result: SampleResult, digest?: Digest): Report {
  return {
    title: `${description}, β = ${result.settings.beta}`,
    verdicts: [result.verdict],
    introduction: [effortOf(result)],
    sections: withContent([
      estimateSection(result),
      { title: "Modes", paragraphs: [], table: result.modes && modeTable(result.modes) },
      { title: "The transition", paragraphs: [], table: transitionTable(result) },
      reweightedSection(result),
      ...drawSections(result, digest),
      flowSection(result),
      densitySection(result),
    ]),
  };
}
