/** From Okabe and Ito's palette for colour-blind readers. Series differ in marker or dash as well. */
const LIGHT = { paper: "#ffffff", ink: "#1b1f24", series: ["#0072b2", "#d55e00", "#009e73", "#cc79a7"] };
const DARK = { paper: "#0d1117", ink: "#e6edf3", series: ["#56b4e9", "#e69f00", "#2fc79b", "#e0a0c6"] };

export const FONT = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif";
export const FONT_SIZE = 13;
export const INK = "var(--ink)";
export const PAPER = "var(--paper)";

const SYMBOLS = ["circle", "square", "triangle", "diamond"] as const;
const DASHES = ["none", "7 2", "3 2", "7 2 2 2"];

/** How one series is drawn, in the plot and in its legend. */
export interface Pen {
  colour: string;
  /** Absent for marks that no line joins. */
  dash?: string;
  symbol?: (typeof SYMBOLS)[number];
}

export function penFor(style: "dots" | "curve" | "guide", index: number): Pen {
  if (style === "guide") return { colour: INK, dash: "2 4" };
  const slot = index % SYMBOLS.length;
  const colour = `var(--series-${slot})`;
  return style === "dots" ? { colour, dash: "none", symbol: SYMBOLS[slot] } : { colour, dash: DASHES[slot] };
}

function variables({ paper, ink, series }: typeof LIGHT): string {
  return `--paper:${paper};--ink:${ink};${series.map((colour, slot) => `--series-${slot}:${colour}`).join(";")}`;
}

/** Defines the colours on the root element, for the reader's light or dark scheme. */
export const THEME_CSS = `:root{${variables(LIGHT)}}@media (prefers-color-scheme:dark){:root{${variables(DARK)}}}`;
