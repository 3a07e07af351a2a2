/** Figures as plain data. `figureSvg` draws them. */

export type Point = [x: number, y: number];

export interface Axis {
  label: string;
  /** With "exponents", the values are already in log10, so they may lie beyond the range of a double. */
  scale?: "linear" | "log" | "exponents";
  /** Values that the axis spans, whatever the data. */
  includes?: number[];
}

/**
 * Dots mark computed values, a curve joins too many to mark, and a guide is a prediction or a fit. A trace is a
 * thin curve for noisy values, a cloud leaves its points unjoined, and a shade fills the area under a reference.
 * Rings single out points of other series. Bounds are open dots on a dashed line.
 */
export type Style = "dots" | "curve" | "guide" | "trace" | "cloud" | "shade" | "rings" | "bounds";

export interface Series {
  /** An empty name keeps the series out of the legend. */
  name: string;
  points: Point[];
  style: Style;
  /** Series with the same number share a colour and a marker. Default: its place in the figure. */
  pen?: number | "ink";
  /** Half the length of each point's error bar. */
  errors?: number[];
}

export interface LineFigure {
  kind: "lines";
  /** For the figure's file. */
  name?: string;
  caption: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Labelled places on the x axis. */
  landmarks?: { label: string; x: number }[];
}

/** The shares of the first two corners; the third has the rest. */
export type Shares = [first: number, second: number];

/** Contours of a function on a triangle. */
export interface SimplexFigure {
  kind: "simplex";
  name?: string;
  caption: string;
  corners: [string, string, string];
  height(...shares: Shares): number;
  /** Shaded more deeply above each of these, in ascending order. */
  levels: number[];
  /** The one level that is drawn as a line. */
  outline?: { name: string; level: number };
  marks: { name: string; places: Shares[] }[];
}

export type Figure = LineFigure | SimplexFigure;
