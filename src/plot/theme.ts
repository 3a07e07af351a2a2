import type { Style } from "./figure.js";

/** From Okabe and Ito's palette for colour-blind readers. Series differ in marker or dash as well. */
const LIGHT = {
  paper: "#ffffff",
  ink: "#1b1f24",
  series: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"],
};
const DARK = {
  paper: "#0d1117",
  ink: "#e6edf3",
  series: ["#56b4e9", "#e69f00", "#2fc79b", "#e0a0c6", "#f0e442", "#f0764a"],
};

export const FONT = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif";
export const FONT_SIZE = 13;
export const INK = "var(--ink)";
export const PAPER = "var(--paper)";

const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star"] as const;
const DASHES = ["none", "7 2", "3 2", "7 2 2 2", "12 3", "1.5 1.5"];

/** More series than this in one figure would share pens. */
export const MOST_SERIES = SYMBOLS.length;

/** How one series is drawn, in the plot and in its legend. */
export interface Pen {
  colour: string;
  /** Absent for marks that no line joins. */
  dash?: string;
  symbol?: (typeof SYMBOLS)[number];
  isRing?: boolean;
  isOpen?: boolean;
  width?: number;
  opacity?: number;
}

export function penFor(style: Style, index: number | "ink"): Pen {
  const slot = index === "ink" ? 0 : index % MOST_SERIES;
  const colour = index === "ink" ? INK : `var(--series-${slot})`;
  const pens: Record<Style, Pen> = {
    dots: { colour, dash: "none", symbol: SYMBOLS[slot] },
    bounds: { colour, dash: "5 3", width: 1.3, symbol: SYMBOLS[slot], isOpen: true },
    curve: { colour, dash: DASHES[slot] },
    guide: { colour: INK, dash: "2 4" },
    trace: { colour, dash: "none", width: 1, opacity: 0.85 },
    cloud: { colour, dash: "none", width: 3, opacity: 0.45 },
    shade: { colour: INK, dash: "none", width: 10, opacity: 0.2 },
    rings: { colour: INK, symbol: "circle", isRing: true },
  };
  return pens[style];
}

function variables({ paper, ink, series }: typeof LIGHT): string {
  return `--paper:${paper};--ink:${ink};${series.map((colour, slot) => `--series-${slot}:${colour}`).join(";")}`;
}

/** Defines the colours on the root element, for the reader's light or dark scheme. */
export const THEME_CSS = `:root{${variables(LIGHT)}}@media (prefers-color-scheme:dark){:root{${variables(DARK)}}}`;

/** Writes out the light scheme's colours, for programs that know no CSS variables. */
export function inLightColours(svg: string): string {
  const { paper, ink, series } = LIGHT;
  return svg
    .replace(`<style>${THEME_CSS}</style>`, "")
    .replaceAll(PAPER, paper)
    .replaceAll(INK, ink)
    .replace(/var\(--series-(\d)\)/g, (_, slot) => series[slot]);
}
