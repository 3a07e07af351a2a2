import { powerOfTen } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import type { MeanFieldPotts } from "../../models/mean-field-potts/model.js";
import type { Series } from "../../plot/figure.js";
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

/** Of samplers whose gaps were found at the same sizes. */
export function gapTable(samplers: Record<string, Gaps>): string[][] {
  const columns = Object.values(samplers);
  return [
    ["N", ...Object.keys(samplers).map((name) => `${name} gap (exact)`)],
    ...columns[0].rows.map(({ sites }, row) => [
      withCommas(sites),
      ...columns.map(({ rows }) => powerOfTen(rows[row].log10Gap)),
    ]),
  ];
}

export function gapSeries(name: string, { rows }: Gaps): Series {
  return { name, style: "dots", points: bySites(rows, (row) => row.log10Gap) };
}

/** A table and a figure of samplers whose gaps were found at the same sizes. */
export function compareGaps(
  samplers: Record<string, Gaps>,
  caption: string,
): Pick<Section, "table" | "figures"> {
  const series = Object.entries(samplers).map(([name, gaps]) => gapSeries(name, gaps));
  return {
    table: gapTable(samplers),
    figures: [{ kind: "lines", caption, x: SITES_AXIS, y: GAP_AXIS, series }],
  };
}
