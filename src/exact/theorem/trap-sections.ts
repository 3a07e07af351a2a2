import { powerOfTen, significant } from "../../core/digits.js";
import { withCommas } from "../../core/validate.js";
import type { LineFigure } from "../../plot/figure.js";
import type { Section } from "../../plot/report.js";
import { describeDecay } from "../mixing/decay.js";
import { radiusOfShare, type Setting } from "./setting.js";
import { bySites, depthCaveat, GAP_AXIS, predictedSlope, SITES_AXIS } from "./step.js";
import type { BoundRow, Trap } from "./trap.js";

export function describeCut({ bounds }: Trap, { q, saddle }: Setting): Section {
  const drawn = bounds.slice(-4);
  const saddleRadius = radiusOfShare(q, saddle);
  return {
    title: "A ball around the centre is a bad cut",
    paragraphs: [
      "No jump leaves a ball made of whole bands, so only the local move does. Its conductance Φ is the " +
        "stationary flow out of the ball over the mass of the lighter side. The target particle moves locally in " +
        "one step out of M + 1, so Cheeger's inequality gives gap ≤ 2Φ/(M + 1). Its other side, Φ²/2 ≤ gap, " +
        "needs the best of all cuts, and does not follow from these.",
      `As N grows, the worst ball's edge tends to the saddles, at r = ${significant(saddleRadius, 3)}.`,
    ],
    table: [
      ["N", "worst radius", "Φ (exact)", "2Φ/(M + 1) (bound)"],
      ...bounds.map((row) => [
        withCommas(row.sites),
        significant(row.cutRadius, 3),
        powerOfTen(row.log10BandConductance),
        powerOfTen(row.log10CheegerUpperBound),
      ]),
    ],
    figures: [
      {
        kind: "lines",
        caption: "The exact conductance of each ball around the centre, under the local move.",
        x: { label: "radius of the ball, r" },
        y: { label: "conductance, Φ", scale: "exponents" },
        series: drawn.map(({ sites, balls }) => ({
          name: `N = ${withCommas(sites)}`,
          points: balls,
          style: "curve",
        })),
        landmarks: [{ label: "saddles", x: saddleRadius }],
      },
    ],
  };
}

export function gapFigure({ bounds }: Trap, { q, beta, centreBarrier }: Setting): LineFigure {
  const last = bounds.at(-1) as BoundRow;
  return {
    kind: "lines",
    caption:
      `The gap of the equi-energy sampler with a full archive, for q = ${q}, β = ${beta} and M = N. The dotted ` +
      "line has the slope that the barrier predicts, and is drawn through the last point.",
    x: { label: SITES_AXIS.label },
    y: { ...GAP_AXIS, label: "spectral gap, conductance" },
    series: [
      {
        name: "upper bound on the gap",
        style: "dots",
        points: bySites(bounds, (row) => row.log10GapUpperBound),
      },
      {
        name: "conductance of the worst ball",
        style: "dots",
        points: bySites(bounds, (row) => row.log10BandConductance),
      },
      predictedSlope([last.sites, last.log10GapUpperBound], centreBarrier),
    ],
  };
}

export function describeGap(trap: Trap, setting: Setting): Section {
  const { bounds, exact, fit } = trap;
  const { q, centreBarrier } = setting;
  const [largest, largestExact] = [bounds[bounds.length - 1], exact[exact.length - 1]];
  const excess = 10 ** (largestExact.log10GapUpperBound - largestExact.log10Gap);
  const beyondExact = bounds.filter(({ sites }) => sites > largestExact.sites);
  return {
    title: "The gap is exponentially small",
    paragraphs: [
      "A jump leaves every function of the band unchanged. So the gap of the local move projected onto the " +
        "bands, over M + 1, bounds the sampler's gap from above, for any archive whose jump keeps the target " +
        `law. At N = ${withCommas(largestExact.sites)} the bound is ${significant(excess)} times the exact gap.`,
      `With q = ${q}, this run takes the exact gap to N = ${withCommas(largestExact.sites)} and the bound to ` +
        `N = ${withCommas(largest.sites)}, where the gap is at most ${powerOfTen(largest.log10GapUpperBound)}. ` +
        `A fit to the bound at the largest sizes gives ${describeDecay(fit)}; the barrier predicts exp(−${significant(centreBarrier, 3)} N). ` +
        depthCaveat(largest.sites * centreBarrier),
    ],
    table: [
      ["N", "gap (exact)", "gap (upper bound)"],
      ...exact.map((row) => [
        withCommas(row.sites),
        powerOfTen(row.log10Gap, 4),
        powerOfTen(row.log10GapUpperBound, 4),
      ]),
      ...beyondExact.map((row) => [withCommas(row.sites), "–", powerOfTen(row.log10GapUpperBound, 4)]),
    ],
    figures: [gapFigure(trap, setting)],
  };
}
