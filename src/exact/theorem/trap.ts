import type { MeanFieldPotts } from "../../models/mean-field-potts/model.js";
import type { Point } from "../../plot/figure.js";
import { prefixCuts } from "../chain/index.js";
import { projectOnBands } from "../mixing/band-projection.js";
import { mixingBySize } from "../mixing/by-size.js";
import { type Decay, fitDecay } from "../mixing/decay.js";
import { localPart } from "../mixing/local-part.js";
import { boundFrom } from "../mixing/measures/bound.js";
import { subjectFrom } from "../mixing/options.js";
import { radiusOfEnergy, radiusOfShare, type Setting } from "./setting.js";
import { affordableSizes, boundCost, jumpGapCost, modelsOf, spread } from "./sizes.js";

const PROFILE_POINTS = 300;
const LARGE_SIZES = 7;
const FITTED_SIZES = 4;

export interface BoundRow {
  sites: number;
  log10GapUpperBound: number;
  log10BandConductance: number;
  log10CheegerUpperBound: number;
  /** Of the ball that is the best cut. */
  cutRadius: number;
  /** log10 of the conductance of the ball of each radius, out to the ordered modes. */
  balls: Point[];
}

export interface Trap {
  /** At the largest sizes that the classes allow. */
  bounds: BoundRow[];
  /** To the bound at the largest few of those. */
  fit: Decay;
  /** At sizes where the whole matrix can be solved. */
  exact: { sites: number; log10Gap: number; log10GapUpperBound: number }[];
}

function boundRow(model: MeanFieldPotts, { q, beta, ordered }: Setting): BoundRow {
  const { sites } = model;
  const subject = subjectFrom(model, { sampler: "ebbers-lowe", beta });
  const part = localPart(subject);
  const projected = projectOnBands(subject.model, part);
  const radiusOf = (band: number): number => radiusOfEnergy(q, sites, part.bands.energyAt(band));

  const balls: Point[] = [];
  const farthest = radiusOfShare(q, ordered);
  for (const { count, log10Conductance } of prefixCuts(projected.chain, projected.logWeights)) {
    const radius = radiusOf(projected.bands[count]);
    if (radius >= (balls.at(-1)?.[0] ?? 0) + farthest / PROFILE_POINTS)
      balls.push([radius, log10Conductance]);
    if (radius > farthest) break;
  }
  const found = boundFrom(part, projected);
  return {
    sites,
    log10GapUpperBound: found.log10GapUpperBound as number,
    log10BandConductance: found.log10BandConductance as number,
    log10CheegerUpperBound: found.log10CheegerUpperBound as number,
    cutRadius: radiusOf(found.bandCut?.bands as number),
    balls,
  };
}

export function computeTrap(setting: Setting): Trap {
  const { q, beta } = setting;
  const large = spread(affordableSizes(setting, boundCost, 2.4e9), LARGE_SIZES);
  const bounds = modelsOf(q, large).map((model) => boundRow(model, setting));
  const small = modelsOf(q, spread(affordableSizes(setting, jumpGapCost(), 5e8), 5));
  const { rows } = mixingBySize(small, { sampler: "ebbers-lowe", beta, measure: ["gap", "bound"] });
  return {
    bounds,
    fit: fitDecay(
      large.slice(-FITTED_SIZES),
      bounds.slice(-FITTED_SIZES).map((row) => row.log10GapUpperBound),
    ),
    exact: rows.map(({ sites, log10Gap, log10GapUpperBound }) => ({
      sites,
      log10Gap: log10Gap as number,
      log10GapUpperBound: log10GapUpperBound as number,
    })),
  };
}
