import * as Plot from "@observablehq/plot";
import type { LineFigure, Point, Series } from "./figure.js";
import { CHARACTER_WIDTH, type Layout, penMarks, shortened } from "./layout.js";
import { type Scale, scaleFor } from "./scales.js";
import { INK, PAPER, type Pen, penFor } from "./theme.js";

/** A cloud is drawn in so many see-through layers, so that it darkens where it is dense. */
const CLOUD_LAYERS = 4;
const GAP: Point = [Number.NaN, Number.NaN];
const AXIS_LABEL_WIDTH = 34;

/** Each point is a round-capped line of no length, which takes a fraction of the bytes of a circle. */
function cloudMarks(points: Point[], { colour, width, opacity }: Pen): Plot.Markish[] {
  return Array.from({ length: CLOUD_LAYERS }, (_, layer) =>
    Plot.line(
      points.flatMap((point, index) => (index % CLOUD_LAYERS === layer ? [point, GAP] : [])),
      { stroke: colour, strokeWidth: width, strokeOpacity: opacity },
    ),
  );
}

function errorBars({ points, errors = [] }: Series): { x: number; y1: number; y2: number }[] {
  return errors.map((error, index) => {
    const [x, y] = points[index];
    return { x, y1: y - error, y2: y + error };
  });
}

function seriesMarks(series: Series, pen: Pen): Plot.Markish {
  const { points, style } = series;
  if (style === "cloud") return cloudMarks(points, pen);
  if (style === "shade")
    return Plot.areaY(points, { x: "0", y2: "1", y1: 0, fill: INK, opacity: pen.opacity });
  const bars = Plot.ruleX(errorBars(series), { x: "x", y1: "y1", y2: "y2", stroke: pen.colour });
  return [bars, penMarks(points, pen)];
}

function widestLabel({ ticks, tickFormat }: Scale): number {
  return CHARACTER_WIDTH * Math.max(...ticks.map((tick) => tickFormat(tick).length), 2);
}

export function lineLayout({ x, y, series, landmarks = [] }: LineFigure, width: number): Layout {
  const pens = series.map(({ style, pen }, index) => penFor(style, pen ?? index));
  const points = series.flatMap((own) => own.points);
  const xs = [...points.map((point) => point[0]), ...landmarks.map((landmark) => landmark.x)];
  const barEnds = series.flatMap(errorBars).flatMap(({ y1, y2 }) => [y1, y2]);
  const ys = [...points.map((point) => point[1]), ...barEnds];

  const height = Math.round(130 + 0.38 * Math.min(width, 660));
  const yScale = scaleFor(y, ys, 7);
  const marginLeft = Math.round(AXIS_LABEL_WIDTH + widestLabel(yScale));
  const tickWidth = Math.max(widestLabel(scaleFor(x, xs, 8)) + 14, 48);
  const xScale = scaleFor(x, xs, Math.max(Math.floor((width - marginLeft - 26) / tickWidth), 3));
  const marks = series.map((own, index) => seriesMarks(own, pens[index]));
  const isBound = (_: unknown, index: number): boolean => series[index].style === "bounds";
  const options = {
    height,
    marginTop: landmarks.length > 0 ? 22 : 10,
    marginRight: Math.max(Math.round(widestLabel(xScale) / 2), 16),
    marginBottom: 46,
    marginLeft,
    x: { ...xScale, label: shortened(x.label, width - marginLeft) },
    y: { ...yScale, label: shortened(y.label, height - 30) },
    marks: [
      Plot.frame({ strokeOpacity: 0.6 }),
      Plot.ruleX(landmarks, { x: "x", strokeOpacity: 0.5, strokeDasharray: "4 3" }),
      // A tight bound must not hide the value.
      marks.filter(isBound),
      marks.filter((mark, index) => !isBound(mark, index)),
      Plot.text(landmarks, { x: "x", text: "label", frameAnchor: "top", dy: -16, fill: INK, stroke: PAPER }),
    ],
  };
  const legend = series.map(({ name }, index) => ({ name, pen: pens[index] }));
  return { options, legend: legend.filter(({ name }) => name) };
}
