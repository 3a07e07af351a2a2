import { significant } from "../../core/digits.js";
import type { Point, Series } from "../../plot/figure.js";
import type { Section } from "../../plot/report.js";
import type { Setting } from "./setting.js";

/** One part of the argument: numbers first, and then what they say. */
export interface TheoremStep<Findings> {
  compute(setting: Setting): Findings;
  describe(findings: Findings, setting: Setting): Section;
}

/** One figure against the size, from the rows that have it. */
export function bySites<Row extends { sites: number }>(
  rows: Row[],
  figure: (row: Row) => number | null | undefined,
): Point[] {
  return rows
    .map((row): Point => [row.sites, figure(row) ?? Number.NaN])
    .filter(([, y]) => Number.isFinite(y));
}

/** N times the barrier, below which powers of N hide the exponential. */
const VISIBLE_DEPTH = 10;

export function depthCaveat(depth: number): string {
  return depth < VISIBLE_DEPTH
    ? `But N times the barrier reaches only ${significant(depth, 2)}, so a fit cannot be trusted to show that rate.`
    : `N times the barrier reaches ${significant(depth, 2)}.`;
}

/** The line exp(−barrier × N), drawn back from a point. */
export function predictedSlope([sites, log10Gap]: Point, barrier: number): Series {
  const start: Point = [0, log10Gap + (sites * barrier) / Math.LN10];
  return { name: "predicted slope", style: "guide", points: [start, [sites, log10Gap]] };
}

export const SITES_AXIS = { label: "number of sites, N", scale: "log" } as const;
export const GAP_AXIS = { label: "spectral gap", scale: "exponents" } as const;
