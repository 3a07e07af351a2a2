import { significant } from "../core/digits.js";
import { withCommas } from "../core/validate.js";
import type { Axis, LineFigure, Point, Series } from "../plot/figure.js";
import type { NamedVerdict, Report, Section } from "../plot/report.js";
import { MOST_SERIES } from "../plot/theme.js";
import { type Check, type Status, verdictOf } from "../stats/verdict.js";
import { POWERS, withContent } from "./run.js";
import { inPanels } from "./shapes.js";
import { plusMinus } from "./tables.js";

/** These bound the size of the page. */
const MOST_DRAWN_POINTS = 3000;
const MOST_FIGURES = 30;
const MOST_LISTED = 100;

const AXIS_LABELS = new Map([
  ["beta", "β"],
  ["n", "N"],
  ["sites", "N"],
  ["reweight", "β"],
]);

/** A row of the merged table: one quantity at one point of the grid. */
type Row = Record<string, string | number | boolean | null>;

export interface StudyTable {
  title: string;
  /** The parameters that take more than one value. */
  axes: string[];
  rows: Row[];
}

function groupedBy(rows: Row[], keyOf: (row: Row) => string): [string, Row[]][] {
  const groups = new Map<string, Row[]>(rows.map((row) => [keyOf(row), []]));
  for (const row of rows) groups.get(keyOf(row))?.push(row);
  return [...groups];
}

function labelOf(axis: string): string {
  return AXIS_LABELS.get(axis) ?? axis;
}

function placeOf(row: Row, axes: string[]): string {
  return axes
    .filter((axis) => row[axis] !== null)
    .map((axis) => (axis === "sampler" ? row[axis] : `${labelOf(axis)} = ${row[axis]}`))
    .join(", ");
}

function isDoubtful({ status, verdict }: Row): boolean {
  return status !== "done" || (verdict ?? "mixed") !== "mixed";
}

/** The worst verdict of any point. One that failed or has not run leaves the study undecided. */
function studyVerdicts(points: Row[]): NamedVerdict[] {
  if (points.every(({ status, verdict }) => status === "done" && !verdict)) return [];
  const groups = groupedBy(points, ({ status, verdict }) => `${verdict ?? status}`);
  const checks = points.map(({ status, verdict }): Check => {
    return { status: status === "done" ? ((verdict as Status) ?? "mixed") : "undecided", finding: "" };
  });
  const counts = groups.map(([outcome, { length }]) => `${withCommas(length)} ${outcome}`);
  return [{ ...verdictOf(checks), reason: `of ${withCommas(points.length)} points: ${counts.join(", ")}.` }];
}

function listSection(title: string, header: string[], rows: string[][]): Section {
  const note = `These are the first ${MOST_LISTED} of ${withCommas(rows.length)} rows.`;
  const table = rows.length > 0 ? [header, ...rows.slice(0, MOST_LISTED)] : undefined;
  return { title, paragraphs: rows.length > MOST_LISTED ? [note] : [], table };
}

/** The parameter that runs along the curves: β or N if either varies, else any number but the seed. */
function abscissaOf({ axes, rows }: StudyTable): string | undefined {
  const varying = axes.map((axis) => (axis === "lattice" ? "sites" : axis));
  const done = rows.filter(({ status }) => status === "done");
  return [...AXIS_LABELS.keys(), ...varying].find(
    (axis) => varying.includes(axis) && axis !== "seed" && done.every((row) => typeof row[axis] === "number"),
  );
}

function curveFigures(quantity: string, rows: Row[], along: string, others: string[]): LineFigure[] {
  const xs = rows.map((row) => row[along] as number);
  const isWide = labelOf(along) !== "β" && Math.min(...xs) > 0 && Math.max(...xs) >= 8 * Math.min(...xs);
  const x: Axis = { label: labelOf(along), scale: isWide ? "log" : "linear" };
  const y: Axis = quantity.startsWith("log10")
    ? { label: quantity.slice(5), scale: "exponents" }
    : { label: quantity };
  const pointsIn = (own: Row[], column = "value"): Point[] =>
    own.flatMap((row): Point[] =>
      typeof row[column] === "number" ? [[row[along] as number, row[column]]] : [],
    );
  const ordered = rows.toSorted((first, second) => (first[along] as number) - (second[along] as number));

  return inPanels(
    groupedBy(ordered, (row) => placeOf(row, others)),
    MOST_SERIES,
  ).map((curves) => {
    const series = curves.map(([name, own]): Series => {
      const errors = own.map(({ error }) => 2 * Number(error));
      return {
        name,
        style: "dots",
        points: pointsIn(own),
        errors: errors.some(Boolean) ? errors : undefined,
      };
    });
    const bars = series.some(({ errors }) => errors) ? " Bars reach two standard errors each way." : "";
    const exact = curves.map(([, own]) => pointsIn(own, "exact")).filter(({ length }) => length > 0);
    series.push(
      ...exact.map((points, index): Series => ({ name: index ? "" : "exact", style: "guide", points })),
    );
    const doubtful = pointsIn(curves.flatMap(([, own]) => own.filter(isDoubtful)));
    if (doubtful.length > 0) series.push({ name: "not mixed", style: "rings", points: doubtful });
    return { kind: "lines", name: quantity, caption: `${quantity} against ${x.label}.${bars}`, x, y, series };
  });
}

function figuresOf(study: StudyTable, quantity: string, rows: Row[]): LineFigure[] {
  const { axes } = study;
  const name = quantity.replace(/^reweighted\./, "");
  if (POWERS.includes(name)) return [];
  if (name !== quantity)
    return curveFigures(
      name,
      rows,
      "reweight",
      axes.filter((axis) => axis !== "reweight"),
    );
  const along = abscissaOf(study);
  const replaced = along === "sites" ? "lattice" : along;
  return along
    ? curveFigures(
        quantity,
        rows,
        along,
        axes.filter((axis) => axis !== replaced),
      )
    : [];
}

function curveSection(study: StudyTable, measured: Row[]): Section {
  const all = groupedBy(measured, ({ quantity }) => `${quantity}`).flatMap(([quantity, rows]) =>
    figuresOf(study, quantity, rows),
  );
  let drawn = 0;
  const figures = all.slice(0, MOST_FIGURES).filter(({ series }) => {
    const fits = drawn < MOST_DRAWN_POINTS;
    for (const { points } of series) drawn += points.length;
    return fits;
  });
  const note = `These are the first ${figures.length} of ${withCommas(all.length)} figures.`;
  return { title: "Curves", paragraphs: figures.length < all.length ? [note] : [], figures };
}

/** A study's merged table as a document. */
export function studyReport(study: StudyTable): Report {
  const { title, axes, rows } = study;
  const points = groupedBy(rows, ({ point }) => `${point}`).map(([, [first]]) => first);
  const measured = rows.filter(({ value }) => Number.isFinite(value));
  const doubts = points
    .filter(isDoubtful)
    .map((row) => [placeOf(row, axes), `${row.verdict ?? row.status}`, `${row.reason ?? row.failure ?? ""}`]);
  const listed = measured.filter(({ reweight }) => typeof reweight !== "number");
  const values = listed.map((row) => [
    ...axes.map((axis) => `${row[axis] ?? ""}`),
    `${row.quantity}`,
    typeof row.error === "number"
      ? plusMinus(Number(row.value), row.error)
      : significant(Number(row.value), 6),
  ]);
  const varied = axes.length > 0 ? ` over ${axes.map(labelOf).join(", ")}` : "";
  return {
    title,
    verdicts: studyVerdicts(points),
    introduction: [`${withCommas(points.length)} ${points.length === 1 ? "point" : "points"}${varied}.`],
    sections: withContent([
      listSection("Points in doubt", ["point", "outcome", "why"], doubts),
      curveSection(study, measured),
      listSection("Values", [...axes.map(labelOf), "quantity", "value"], values),
    ]),
  };
}
