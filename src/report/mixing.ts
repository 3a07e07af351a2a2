import type { CurvePoint } from "../exact/chain/index.js";
import type { MixingResult } from "../exact/index.js";
import type { Figures } from "../exact/mixing/result.js";
import { GAP_AXIS, SITES_AXIS } from "../exact/theorem/step.js";
import type { Axis, LineFigure, Point, Series } from "../plot/figure.js";
import type { Section } from "../plot/report.js";

const THRESHOLD = 1 / 4;

/** Figures in the same unit share a picture. */
const PICTURES: [name: string, fields: RegExp, y: Axis][] = [
  ["gap", /Gap|Conductance/, { ...GAP_AXIS, label: "gap or conductance" }],
  ["steps", /Steps/, { label: "steps", scale: "exponents" }],
  ["bias", /Bias/, { label: "total variation" }],
];

export function measureSection(rows: string[][]): Section {
  const paragraphs = ["These are computed from the transition matrix. Nothing is simulated."];
  return { title: "Measures", paragraphs, table: [["", "value", "kind"], ...rows] };
}

export function distanceSections(curve?: CurvePoint[] | null): Section[] {
  if (!curve) return [];
  const points = curve.map(({ step, distance }): Point => [step, distance]);
  const threshold = [0, points[points.length - 1][0]].map((step): Point => [step, THRESHOLD]);
  const figure: LineFigure = {
    kind: "lines",
    name: "distance",
    caption: "The distance from the stationary law. The mixing time is the first step within ¼.",
    x: { label: "steps" },
    y: { label: "total variation", includes: [0, 1] },
    series: [
      { name: "distance", style: "curve", points },
      { name: "¼", style: "guide", points: threshold },
    ],
  };
  return [{ title: "Convergence", paragraphs: [], figures: [figure] }];
}

export function sizeFigures(
  rows: MixingResult[],
  columns: { field: keyof Figures; name: string }[],
): LineFigure[] {
  const seriesOf = ({ field, name }: (typeof columns)[number]): Series => {
    const points = rows.map((row): Point => {
      const value = (row[field] ?? Number.NaN) as number;
      return [row.sites, field === "mixingSteps" ? Math.log10(value) : value];
    });
    return { name, style: "dots", points: points.filter(([, value]) => Number.isFinite(value)) };
  };
  return PICTURES.flatMap(([name, fields, y]): LineFigure[] => {
    const series = columns.filter(({ field }) => fields.test(field)).map(seriesOf);
    const hint = y.scale ? " A power of N is a straight line here, and an exponential bends." : "";
    const caption = `The ${y.label} against the size.${hint}`;
    return series.length > 0 ? [{ kind: "lines", name, caption, x: SITES_AXIS, y, series }] : [];
  });
}
