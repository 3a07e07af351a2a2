import { normalise } from "../../core/log-space.js";
import type { Reference } from "../../targets/reference.js";
import type { Component } from "./component.js";
import type { Mode } from "./modes.js";
import type { Scout } from "./scout.js";

/** Above this many dimensions, the narrowest mode found is likely to be only the narrowest that could be found. */
const FEW_DIMENSIONS = 5;
/** Unless the widths agree to this share: then they are no sample of a wider range. */
const SAME_WIDTH = 0.05;
const MATERIAL_NATS = 7;
/** That modes with less than this share of the mass are seldom reached says little of the others. */
const RARE_SHARE = 0.1;
/** If the density falls gently at this share of the prior, its modes have basins that a climb can follow. */
const GENTLE_SHARE = 0.1;

function logUnitBall(dimension: number): number {
  return dimension < 2
    ? dimension * Math.LN2
    : logUnitBall(dimension - 2) + Math.log((2 * Math.PI) / dimension);
}

/**
 * The share of the prior from which one more narrow mode could be found, if modes fall off as normals do. A narrow
 * normal outweighs a wide one only within a ball, Apollonius's, whose radius follows from their distance and widths.
 */
function narrowModeBasin(modes: Mode[], components: Component[], reference: Reference): number {
  const dimension = reference.scales.length;
  const logWidths = modes.map(({ logMass, logPeak }) => (logMass - logPeak) / dimension);
  const least = Math.min(...logWidths);
  const mayBeNarrower = dimension > FEW_DIMENSIONS && Math.max(...logWidths) - least > SAME_WIDTH;
  const logNarrowest = least - (mayBeNarrower ? Math.log(4) : 0);
  const centres = modes.map(({ members }) => components[members[0]].mean);
  // Distances are in units of the prior's scales, whose logs add to this.
  const logUnit = Array.from(reference.scales).reduce((sum, scale) => sum + Math.log(scale), 0);

  const shares = centres.map((centre) => {
    const radii = centres.map((other, index) => {
      const distance = Math.hypot(
        ...centre.map((value, axis) => (value - other[axis]) / reference.scales[axis]),
      );
      const ratio = Math.exp(logNarrowest - logWidths[index]);
      return distance === 0 ? Infinity : (distance * ratio) / (1 - ratio * ratio);
    });
    const logPrior = reference.logDensity(centre) - reference.logMass;
    return Math.exp(logUnitBall(dimension) + dimension * Math.log(Math.min(...radii)) + logUnit + logPrior);
  });
  return Math.min(shares.sort((first, second) => first - second)[shares.length >> 1], 1);
}

export function materialModes(modes: Mode[]): Mode[] {
  const most = Math.max(...modes.map(({ logMass }) => logMass));
  return modes.filter(({ logMass, logPeak }) => logMass > most - MATERIAL_NATS && logPeak > -Infinity);
}

/** Capture and recapture: one more mode is taken to be rarer than the rarest known, by the mean ratio between them. */
function nextModeArrivals(modes: Mode[], components: Component[]): number {
  const shares = normalise(Float64Array.from(modes, ({ logMass }) => logMass));
  const arrivals = modes.map(({ members }) =>
    members.reduce((sum, index) => sum + (components[index].arrivals ?? 0), 0),
  );
  const shareUpTo = (most: number): number =>
    shares.reduce((sum, share, mode) => sum + (arrivals[mode] <= most ? share : 0), 0);
  const rarest = Math.min(...arrivals.filter((count) => shareUpTo(count) > RARE_SHARE));
  return rarest * (rarest / Math.max(...arrivals, 1)) ** (1 / (modes.length - 1));
}

/**
 * How often the search would have come upon one more mode, somewhat harder to find than those known: by starts that
 * land on it, and by climbs from afar. Where modes fall off as normals do, a narrow one cannot be climbed to.
 */
export function expectedFinds(
  modes: Mode[],
  components: Component[],
  reference: Reference,
  scouts: Scout[],
): { landings: number; climbs: number } {
  const tries = scouts.reduce((sum, { referenceTries }) => sum + referenceTries, 0);
  if (modes.length < 2 || !reference.isFactor) return { landings: tries, climbs: 0 };
  const gentleShare = scouts.reduce((sum, scout) => sum + (scout.gentleShare ?? 0), 0) / scouts.length;
  return {
    landings: tries * narrowModeBasin(modes, components, reference),
    climbs: gentleShare > GENTLE_SHARE ? nextModeArrivals(modes, components) : 0,
  };
}
