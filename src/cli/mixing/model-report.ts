import { powerOfTen, significant } from "../../core/digits.js";
import type { Model } from "../../core/model.js";
import { withCommas } from "../../core/validate.js";
import type { CurvePoint } from "../../exact/chain/index.js";
import type { MixingBySize, MixingResult } from "../../exact/index.js";
import { describeDecay, LEAST_SIZES } from "../../exact/mixing/decay.js";
import type { Figures } from "../../exact/mixing/result.js";
import type { Report } from "../../plot/report.js";
import { distanceSections, measureSection, sizeFigures } from "../../report/mixing.js";
import { table } from "../table.js";
import { paragraphs } from "../text.js";
import { interval, magnitude, steps } from "./figures.js";

const CURVE_ROWS = 8;

interface Line {
  field: keyof Figures;
  name: string;
  show(result: MixingResult): string | undefined;
  /** What follows the figure's kind. */
  remark?(result: MixingResult): string;
  /** Left out of a table of sizes, since it follows from another column. */
  isDerived?: boolean;
}

function line<Field extends keyof Figures>(
  field: Field,
  name: string,
  show: (value: NonNullable<Figures[Field]>) => string,
  more: Partial<Line> = {},
): Line {
  const showIfKnown = (result: Figures): string | undefined => {
    const value = result[field];
    return value === undefined || value === null ? undefined : show(value);
  };
  return { field, name, show: showIfKnown, ...more };
}

/** A state, by its energy and its first other observable. */
function place(observables: Record<string, number> = {}): string {
  const named = Object.entries(observables).map(([name, value]) => `${name} ${significant(value)}`);
  return `(${named.slice(0, 2).join(", ")})`;
}

function bandCutRemark({ bandCut }: MixingResult): string {
  if (!bandCut) return "";
  const { lighterSide, energy, replicas, log10Mass } = bandCut;
  const side =
    replicas === undefined
      ? `energies ${lighterSide}`
      : `${lighterSide === "above" ? "at most" : "over"} ${replicas} replicas below energy`;
  return `, of the local move; cut: ${side} ${significant(energy, 6)}, of mass ${powerOfTen(log10Mass)}`;
}

function cutRemark({ cut }: MixingResult): string {
  if (!cut) return "";
  return `; cut: ${withCommas(cut.states)} states around ${place(cut.heaviest)}, of mass ${powerOfTen(cut.log10Mass)}`;
}

const derived = (remark: string): Partial<Line> => ({ isDerived: true, remark: () => remark });

const LINES: Line[] = [
  line("log10Gap", "gap", magnitude),
  line("log10SymmetricGap", "symmetric gap", magnitude),
  line("log10SwitchingGap", "switching gap", magnitude, derived("")),
  line("log10RelaxationSteps", "relaxation time", magnitude, derived("")),
  line("mixingBounds", "mixing steps, by the gap", interval, derived(" for the worst start")),
  line("log10GapUpperBound", "gap, at most", magnitude, { remark: () => " on the gap" }),
  line("log10BandConductance", "band conductance", magnitude, { remark: bandCutRemark }),
  line("log10CheegerUpperBound", "Cheeger, by that cut", magnitude, derived(" on the gap")),
  line("log10Conductance", "conductance", magnitude, { remark: cutRemark }),
  line("cheegerBounds", "Cheeger's inequality", interval, derived(" on the gap")),
  line("log10EscapeSteps", "mean escape steps", magnitude, {
    remark: (result) => `, from ${place(result.escape?.from)} until ${result.escape?.until}`,
  }),
  line("mixingSteps", "mixing steps", steps, { remark: () => ", from the ordered start" }),
  line("stationaryBias", "stationary bias", (bias) => significant(bias, 6), {
    remark: () => ", in total variation",
  }),
];

function headline(
  description: string,
  { model: _, sampler, beta, ...options }: MixingResult["settings"],
): string {
  const settings = Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name} ${value}`);
  return `${description}${beta === undefined ? "" : `, β = ${beta}`}; ${[sampler, ...settings].join(", ")}`;
}

/** A few points, as evenly spread in time as the curve allows. */
function curveTable(curve: CurvePoint[]): string {
  const end = curve[curve.length - 1].step;
  const points = Array.from({ length: CURVE_ROWS + 1 }, (_, row) =>
    curve.findLast(({ step }) => step <= (end * row) / CURVE_ROWS),
  );
  const rows = [...new Set(points as CurvePoint[])].map(({ step, distance }) => [
    steps(step),
    distance.toFixed(4),
  ]);
  return table([["step", "total variation"], ...rows]);
}

function measureRows(result: MixingResult): string[][] {
  return LINES.flatMap(({ field, name, show, remark }) => {
    const value = show(result);
    if (value !== undefined) return [[name, value, result.kinds[field] + (remark?.(result) ?? "")]];
    return result.notes[field] ? [[name, "–", result.notes[field]]] : [];
  });
}

export function describeMixing({ description }: Model, result: MixingResult): string {
  const curve = result.distanceCurve && curveTable(result.distanceCurve);
  return paragraphs(headline(description, result.settings), table(measureRows(result)), curve);
}

export function mixingReport({ description }: Model, result: MixingResult): Report {
  const sections = [measureSection(measureRows(result)), ...distanceSections(result.distanceCurve)];
  return { title: headline(description, result.settings), introduction: [], sections };
}

function nameOf(field: string): string {
  return LINES.find((known) => known.field === field)?.name ?? field;
}

/** What the terminal and the page both say of several sizes. */
function sizeParts({ description }: Model, { rows, fits }: MixingBySize) {
  const columns = LINES.filter(({ show, isDerived }) => !isDerived && rows.some(show));
  const kindOf = ({ field }: Line): string => rows.find(({ kinds }) => kinds[field])?.kinds[field] ?? "";
  const notes = [...new Set(rows.flatMap((row) => Object.values(row.notes)))].map((note) => `Note: ${note}.`);
  const rungs = [...new Set(rows.map((row) => row.settings.rungs))].join("/") || undefined;
  return {
    title: headline(description.replace(/, N = [\d,]*\d/, ""), { ...rows[0].settings, rungs }),
    columns,
    values: [
      ["N", ...columns.map((column) => `${column.name} (${kindOf(column)})`)],
      ...rows.map((row) => [withCommas(row.sites), ...columns.map(({ show }) => show(row) ?? "–")]),
    ],
    fitted: Object.entries(fits).map(([field, decay]) => [
      nameOf(field),
      `looks ${decay.shape}: ${describeDecay(decay)}`,
      `fit, within a factor ${powerOfTen(decay.log10Residual)}`,
    ]),
    notes: rows.length < LEAST_SIZES ? [`A fit needs at least ${LEAST_SIZES} sizes.`, ...notes] : notes,
  };
}

export function describeBySize(model: Model, result: MixingBySize): string {
  const { title, values, fitted, notes } = sizeParts(model, result);
  return paragraphs(title, table(values), fitted.length > 0 ? table(fitted) : undefined, notes.join("\n"));
}

export function bySizeReport(model: Model, result: MixingBySize): Report {
  const { title, columns, values, fitted, notes } = sizeParts(model, result);
  const fits = fitted.map(([name, shape, quality]) => `The curve of the ${name} ${shape} (${quality}).`);
  const figures = sizeFigures(result.rows, columns);
  return {
    title,
    introduction: [],
    sections: [{ title: "By size", paragraphs: [...fits, ...notes], figures, table: values }],
  };
}
