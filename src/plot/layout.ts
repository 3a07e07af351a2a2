import * as Plot from "@observablehq/plot";
import { FONT_SIZE, INK, PAPER, type Pen } from "./theme.js";

const ROW_HEIGHT = 19;
const SAMPLE_WIDTH = 26;
/** There is no browser here to measure text, so allow a generous width for each character. */
export const CHARACTER_WIDTH = 0.56 * FONT_SIZE;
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

export function penMarks(points: [number, number][], pen: Pen): Plot.Markish[] {
  const { colour, dash, symbol, isRing, isOpen, width = 1.7, opacity } = pen;
  const stroke = { stroke: colour, strokeWidth: width, strokeOpacity: opacity, strokeDasharray: dash };
  const solid = isOpen ? { fill: PAPER, stroke: colour, strokeWidth: 1.3 } : { fill: colour };
  const marker = isRing ? { stroke: colour, r: 7 } : { ...solid, r: 3.6 };
  return [
    dash ? Plot.line(points, { ...stroke, strokeLinecap: "butt" }) : null,
    symbol ? Plot.dot(points, { symbol, ...marker }) : null,
  ];
}

/** Cuts a label that would not fit in so many pixels. */
export function shortened(label: string, pixels: number): string {
  const most = Math.floor(pixels / CHARACTER_WIDTH);
  return label.length > most ? `${label.slice(0, most - 1)}…` : label;
}

/** A plot of its own, in pixels, with the entries flowing in rows. */
export function legendOptions(entries: LegendEntry[], width: number): Layout["options"] {
  let [x, y] = [LEGEND_INSET, ROW_HEIGHT * 0.75];
  const marks = entries.map(({ name: fullName, pen }) => {
    const name = shortened(fullName, width - SAMPLE_WIDTH - LEGEND_INSET);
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
  return { height: entries.length > 0 ? Math.ceil(y + ROW_HEIGHT / 2) : 0, x: pixels, y: pixels, marks };
}
