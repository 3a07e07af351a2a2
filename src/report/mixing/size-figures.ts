import type { Figures, MixingResult } from "../../exact/mixing/result.js";
import { bySites, GAP_AXIS, SITES_AXIS } from "../../exact/theorem/step.js";
import type { Axis, LineFigure, Series } from "../../plot/figure.js";

type Field = keyof Figures;

interface Picture {
  name: string;
  y: Axis;
  /** The words that follow a sampler's name, for each of its curves. */
  curves: Partial<Record<Field, string>>;
}

const PICTURES: Picture[] = [
  { name: "gap", y: GAP_AXIS, curves: { log10Gap: "", log10GapUpperBound: ", upper bound" } },
  {
    name: "conductance",
    y: { ...GAP_AXIS, label: "conductance" },
    curves: { log10Conductance: ", upper bound" },
  },
  { name: "escape", y: { ...GAP_AXIS, label: "mean steps to escape" }, curves: { log10EscapeSteps: "" } },
  { name: "distance", y: { label: "steps to mix", scale: "log" }, curves: { mixingSteps: "" } },
  { name: "bias", y: { label: "stationary bias" }, curves: { stationaryBias: "" } },
];

/** With one sampler there is room for these too. */
const DETAILS: Partial<Record<Field, string>> = {
  log10SymmetricGap: ", symmetric gap",
  log10BandConductance: ", band conductance",
};

function curveOf(rows: MixingResult[], field: Field, name: string, { scale }: Axis): Series {
  const isBound = rows.some(({ kinds }) => kinds[field] === "upper bound");
  const points = bySites(rows, (row) => row[field] as number | null | undefined);
  return {
    name,
    style: isBound ? "bounds" : "dots",
    points: points.filter(([, y]) => scale !== "log" || y > 0),
  };
}

/** A bound needs no line of the legend where its pen has one already. */
function withShortLegend(series: Series[]): Series[] {
  const isImplied = ({ style, pen }: Series): boolean =>
    style === "bounds" && series.some((other) => other.pen === pen && other.style === "dots");
  if (series.filter(isImplied).length < 2) return series;
  const key: Series = { name: "upper bound", style: "bounds", pen: "ink", points: [] };
  return [...series.map((own) => (isImplied(own) ? { ...own, name: "" } : own)), key];
}

/** One picture for each measure, with every sampler's rows on the same axes. */
export function sizeFigures(tables: MixingResult[][], setting: string): LineFigure[] {
  return PICTURES.flatMap(({ name, y, curves }): LineFigure[] => {
    const details = tables.length === 1 && y === GAP_AXIS ? DETAILS : {};
    const series = tables
      .flatMap((rows, pen) =>
        Object.entries({ ...curves, ...details }).map(([field, words], place) => ({
          ...curveOf(rows, field as Field, rows[0].settings.sampler + words, y),
          pen: field in details ? place - 1 : pen,
        })),
      )
      .filter(({ points }) => points.length > 0);
    if (series.length === 0) return [];
    const hint = y.scale ? " A power of N is a straight line here, and an exponential bends." : "";
    const caption = `The ${y.label} against the size: ${setting}.${hint}`;
    return [{ kind: "lines", name, caption, x: SITES_AXIS, y, series: withShortLegend(series) }];
  });
}
