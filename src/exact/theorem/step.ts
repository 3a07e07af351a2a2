import type { Point } from "../../plot/figure.js";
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

export const SITES_AXIS = { label: "number of sites, N", scale: "log" } as const;
export const GAP_AXIS = { label: "spectral gap", scale: "exponents" } as const;
