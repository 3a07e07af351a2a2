import * as Plot from "@observablehq/plot";
import type { Axis, LineFigure } from "./figure.js";
import { type Layout, penMarks } from "./layout.js";
import { INK, PAPER, penFor } from "./theme.js";

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function tenToThe(exponent: number): string {
  const digits = [...`${exponent}`].map((digit) => SUPERSCRIPTS[Number(digit)] ?? "⁻");
  return exponent === 0 ? "1" : `10${digits.join("")}`;
}

function plainNumber(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 6 }).replace("-", "−");
}

/** Ticks at whole powers of ten, a round number of them apart. */
function exponentScale(low: number, high: number, most: number): Plot.ScaleOptions {
  const least = Math.max((high - low) / most, 1);
  const stride =
    [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(least))).find((size) => size >= least) ??
    1;
  const padding = 0.04 * (high - low);
  const domain = [Math.min(Math.floor(low), low - padding), Math.max(Math.ceil(high), high + padding)];
  const [first, last] = [Math.ceil(domain[0] / stride), Math.floor(domain[1] / stride)];
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * stride);
  return { domain, ticks, tickFormat: tenToThe };
}

/** Ticks at 1, 2 and 5 times the powers of ten, or at fewer of them if those would crowd. */
function logScale(low: number, high: number, most: number): Plot.ScaleOptions {
  const domain = [low / 1.15, high * 1.15];
  const decades = Array.from({ length: Math.ceil(Math.log10(high)) + 1 }, (_, exponent) => 10 ** exponent);
  const choices = [[1, 2, 5], [1, 3], [1]].map((digits) =>
    decades
      .flatMap((decade) => digits.map((digit) => digit * decade))
      .filter((tick) => tick >= domain[0] && tick <= domain[1]),
  );
  const ticks = choices.find(({ length }) => length <= most) ?? choices[2];
  // Plot's own log scale would drop the labels of some ticks.
  return {
    transform: Math.log10,
    domain: domain.map(Math.log10),
    ticks: ticks.map(Math.log10),
    tickFormat: (exponent) => plainNumber(10 ** exponent),
  };
}

function scaleFor({ label, scale }: Axis, values: number[], mostTicks: number): Plot.ScaleOptions {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const shared = { label, labelAnchor: "center", labelArrow: "none", grid: true } as const;
  if (scale === "exponents") return { ...shared, ...exponentScale(low, high, mostTicks) };
  if (scale === "log") return { ...shared, ...logScale(low, high, mostTicks) };
  const padding = 0.03 * (high - low);
  return {
    ...shared,
    domain: [low - padding, high + padding],
    ticks: mostTicks - 1,
    tickFormat: plainNumber,
  };
}

export function lineLayout({ x, y, series, landmarks = [] }: LineFigure, width: number): Layout {
  const legend = series.map(({ name, style }, index) => ({ name, pen: penFor(style, index) }));
  const points = series.flatMap((own) => own.points);
  const xs = [...points.map((point) => point[0]), ...landmarks.map((landmark) => landmark.x)];
  const ys = points.map((point) => point[1]);
  const marks = [
    Plot.frame({ strokeOpacity: 0.6 }),
    Plot.ruleX(landmarks, { x: "x", strokeOpacity: 0.5, strokeDasharray: "4 3" }),
    series.map((own, index) => penMarks(own.points, legend[index].pen)),
    Plot.text(landmarks, { x: "x", text: "label", frameAnchor: "top", dy: -16, fill: INK, stroke: PAPER }),
  ];
  const options = {
    height: Math.round(130 + 0.38 * width),
    marginTop: landmarks.length > 0 ? 22 : 10,
    marginRight: 26,
    marginBottom: 46,
    marginLeft: y.scale === "exponents" ? 68 : 82,
    x: scaleFor(x, xs, Math.round(width / 85)),
    y: scaleFor(y, ys, 7),
    marks,
  };
  return { options, legend };
}
