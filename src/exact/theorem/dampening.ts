import { powerOfTen } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import type { Point } from "../../plot/figure.js";
import type { Section } from "../../plot/report.js";
import { describeDecay } from "../mixing/decay.js";
import { exactGaps, type Gaps, gapSeries, gapTable } from "./gap-table.js";
import type { Setting } from "./setting.js";
import { affordableSizes, modelsOf, spread, temperingGapCost } from "./sizes.js";
import { bySites, GAP_AXIS, SITES_AXIS } from "./step.js";
import type { Tempering } from "./tempering.js";

/** Simulated tempering's exact gaps, on the default ladder. */
export interface Dampening {
  dampened: Gaps;
  plain: Gaps;
}

export function computeDampening(setting: Setting): Dampening {
  const models = modelsOf(setting.q, spread(affordableSizes(setting, temperingGapCost, 2e8), 5));
  const options = { sampler: "simulated-tempering", beta: setting.beta };
  return { dampened: exactGaps(models, { ...options, dampening: true }), plain: exactGaps(models, options) };
}

/** The fitted law, carried from the last exact gap to a larger size. */
function extended({ rows, fit }: Gaps, sites: number): [Point, Point] {
  const last = rows[rows.length - 1];
  const change = fit.power * Math.log(sites / last.sites) + fit.rate * (sites - last.sites);
  return [
    [last.sites, last.log10Gap],
    [sites, last.log10Gap + change / Math.LN10],
  ];
}

export function describeDampening(
  { dampened, plain }: Dampening,
  { rows: bounds }: Tempering,
  { q, beta }: Setting,
): Section {
  const farthest = bounds[bounds.length - 1];
  const guide = extended(dampened, farthest.sites);
  const [[largestExact], [, log10Extended]] = guide;
  return {
    title: "Entropy dampening makes tempering fast again",
    paragraphs: [
      "Bhatnagar and Randall temper the entropy as well: a rung at b weighs each set of colour counts by its target " +
        "mass to the power b/β. The hottest rung is then uniform on the counts, of which there are only " +
        "polynomially many, so no cut between them can be exponentially bad.",
      `Up to N = ${withCommas(largestExact)}, the exact gap with dampening looks ${dampened.fit.shape}: a fit gives ` +
        `${describeDecay(dampened.fit)}. Without it the gap looks ${plain.fit.shape} at those sizes, ` +
        `${describeDecay(plain.fit)}, so the exact gaps have to be read beside the bounds above. At ` +
        `N = ${withCommas(farthest.sites)} the plain gap is at most ${powerOfTen(farthest.simulated)}, and the ` +
        `dampened fit gives ${powerOfTen(log10Extended)}. The first is a bound; the second is an extrapolation.`,
    ],
    table: gapTable({ dampened, plain }),
    figures: [
      {
        kind: "lines",
        caption:
          `Simulated tempering with and without entropy dampening, for q = ${q} and β = ${beta}. The bounds ` +
          "are those of the previous section, whose ladder has one more rung.",
        x: SITES_AXIS,
        y: GAP_AXIS,
        series: [
          gapSeries("dampened, exact", dampened),
          gapSeries("plain, exact", plain),
          { name: "plain, upper bound", style: "dots", points: bySites(bounds, (row) => row.simulated) },
          { name: "dampened, fit", style: "guide", points: guide },
        ],
      },
    ],
  };
}
