import * as Plot from "@observablehq/plot";
import { FONT_SIZE, INK, type Pen } from "./theme.js";

const ROW_HEIGHT = 19;
const SAMPLE_WIDTH = 26;
/** There is no browser here to measure text, so allow a generous width for each character. */
const CHARACTER_WIDTH = 0.56 * FONT_SIZE;
const LEGEND_INSET = 12;

export interface LegendEntry {
  name: string;
  pen: Pen;
}

/** A plot's options, with the legend that goes above it. */
export interface Layout {
  options: Plot.PlotOptions & { height: number };
  legend: LegendEntry[];
}

export function penMarks(points: [number, number][], { colour, dash, symbol }: Pen): Plot.Markish[] {
  return [
    dash
      ? Plot.line(points, { stroke: colour, strokeWidth: 1.7, strokeDasharray: dash, strokeLinecap: "butt" })
      : null,
    symbol ? Plot.dot(points, { fill: colour, symbol, r: 3.6 }) : null,
  ];
}

/** A plot of its own, in pixels, with the entries flowing in rows. */
export function legendOptions(entries: LegendEntry[], width: number): Layout["options"] {
  let [x, y] = [LEGEND_INSET, ROW_HEIGHT * 0.75];
  const marks = entries.map(({ name, pen }) => {
    const needed = SAMPLE_WIDTH + 6 + name.length * CHARACTER_WIDTH;
    if (x > LEGEND_INSET && x + needed > width) [x, y] = [LEGEND_INSET, y + ROW_HEIGHT];
    const left = x;
    x += needed + LEGEND_INSET;
    const ends = [left, left + SAMPLE_WIDTH].map((end): [number, number] => [end, y]);
    return [
      penMarks(ends, { ...pen, symbol: undefined }),
      penMarks([[left + SAMPLE_WIDTH / 2, y]], { ...pen, dash: undefined }),
      Plot.text([[left + SAMPLE_WIDTH + 6, y]], { text: () => name, textAnchor: "start", fill: INK }),
    ];
  });
  const pixels = { type: "identity", axis: null } as const;
  return { height: Math.ceil(y + ROW_HEIGHT / 2), x: pixels, y: pixels, marks };
}
