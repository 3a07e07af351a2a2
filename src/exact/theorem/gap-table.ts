import { powerOfTen } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import type { MeanFieldPotts } from "../../models/mean-field-potts/model.js";
import type { Section } from "../../plot/report.js";
import { mixingBySize } from "../mixing/by-size.js";
import type { Decay } from "../mixing/decay.js";
import type { MixingOptions } from "../mixing/options.js";
import { bySites, GAP_AXIS, SITES_AXIS } from "./step.js";

/** One sampler's exact gaps at several sizes. */
export interface Gaps {
  rows: { sites: number; log10Gap: number }[];
  fit: Decay;
}

export function exactGaps(models: MeanFieldPotts[], options: MixingOptions): Gaps {
  const { rows, fits } = mixingBySize(models, options);
  return {
    rows: rows.map(({ sites, log10Gap }) => ({ sites, log10Gap: log10Gap as number })),
    fit: fits.log10Gap as Decay,
  };
}

/** A table and a figure of samplers whose gaps were found at the same sizes. */
export function compareGaps(
  samplers: Record<string, Gaps>,
  caption: string,
): Pick<Section, "table" | "figures"> {
  const entries = Object.entries(samplers);
  const series = entries.map(([name, { rows }]) => ({
    name,
    style: "dots" as const,
    points: bySites(rows, (row) => row.log10Gap),
  }));
  return {
    table: [
      ["N", ...entries.map(([name]) => `${name} gap (exact)`)],
      ...series[0].points.map(([sites], row) => [
        withCommas(sites),
        ...series.map(({ points }) => powerOfTen(points[row][1])),
      ]),
    ],
    figures: [{ kind: "lines", caption, x: SITES_AXIS, y: GAP_AXIS, series }],
  };
}
