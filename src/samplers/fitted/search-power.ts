import { normalise } from "../../core/log-space.js";
import type { Reference } from "../../targets/reference.js";
import type { Component } from "./component.js";
import type { Mode } from "./modes.js";
import type { Scout } from "./scout.js";

/** Above this many dimensions, the narrowest mode found is likely to be only the narrowest that could be found. */
const FEW_DIMENSIONS = 5;
const NARROWER_BY = 4;
/** How closely the log masses of twins agree, and the share of the mass that must lie in twins. */
interface Likeness {
  nats: number;
  share: number;
}
const CLOSE: Likeness = { nats: 0.12, share: 0.9 };
/** Modes that merge into ridges are parted less evenly. */
const LOOSE: Likeness = { nats: 0.25, share: 0.5 };
const MATERIAL_NATS = 7;
/** That modes with less than this share of the mass are seldom reached says little of the others. */
const RARE_SHARE = 0.25;
/** A sum of normal bumps falls gently almost nowhere in the prior, and a sum of heavy-tailed ones almost everywhere. */
const NORMAL_TAILS = 0.1;
const HEAVY_TAILS = 0.8;

function logUnitBall(dimension: number): number {
  return dimension < 2
    ? dimension * Math.LN2
    : logUnitBall(dimension - 2) + Math.log((2 * Math.PI) / dimension);
}

function shareOf(modes: Mode[], holds: (mode: Mode, index: number) => boolean): number {
  const shares = normalise(Float64Array.from(modes, ({ logMass }) => logMass));
  return shares.reduce((sum, share, index) => sum + (holds(modes[index], index) ? share : 0), 0);
}

/** Modes of one mass and height point to a symmetry, such as relabelling, and not to a range of widths. */
function areTwins(modes: Mode[], { nats, share }: Likeness): boolean {
  const hasTwin = (mode: Mode): boolean =>
    modes.some(
      (other) =>
        other !== mode &&
        Math.abs(other.logMass - mode.logMass) < nats &&
        Math.abs(other.logPeak - mode.logPeak) < 4 * nats,
    );
  return shareOf(modes, hasTwin) > share;
}

/**
 * The share of the prior from which one more narrow mode could be found, if modes fall off as normals do. A narrow
 * normal outweighs a wide one only within a ball, Apollonius's, whose radius follows from their distance and widths.
 */
function narrowModeBasin(modes: Mode[], components: Component[], reference: Reference): number {
  const dimension = reference.scales.length;
  const logWidths = modes.map(({ logMass, logPeak }) => (logMass - logPeak) / dimension);
  const mayBeNarrower = dimension > FEW_DIMENSIONS && !areTwins(modes, CLOSE);
  const logNarrowest = Math.min(...logWidths) - (mayBeNarrower ? Math.log(NARROWER_BY) : 0);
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
  const arrivals = modes.map(({ members }) =>
    members.reduce((sum, index) => sum + (components[index].arrivals ?? 0), 0),
  );
  const shareUpTo = (most: number): number => shareOf(modes, (_, index) => arrivals[index] <= most);
  const rarest = Math.min(...arrivals.filter((count) => shareUpTo(count) > RARE_SHARE));
  return rarest * (rarest / Math.max(...arrivals, 1)) ** (1 / (modes.length - 1));
}

/**
 * How often the search would have come upon one more mode, somewhat harder to find than those known: by starts that
 * land on it, and by climbs from afar. In a sum of bumps a narrow one cannot be climbed to, so climbs count only
 * where the density looks like no such sum, or its modes are twins.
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
  const hasBasins = gentleShare > NORMAL_TAILS && (gentleShare < HEAVY_TAILS || areTwins(modes, LOOSE));
  return {
    landings: tries * narrowModeBasin(modes, components, reference),
    climbs: hasBasins ? nextModeArrivals(modes, components) : 0,
  };
}
