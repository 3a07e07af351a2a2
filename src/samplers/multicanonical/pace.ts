import type { Model } from "../../core/model.js";
import { isTarget } from "../../core/path.js";
import type { Range } from "./profile.js";

/** Sets a drift that crosses the range about twice in a round. */
const TILT = 48;
/** Each gear tilts the weights this many times as much as the last, up to so many nats over the longest move. */
const GEAR_RATIO = 4;
const STEEPEST = 6;
/** A chain changes gear for each such share of the range that it is off its schedule. */
const SLACK = 0.04;

/** A state that is only counts soon settles at each energy. One with a layout has domains, which take long. */
export function hasSlowModes(model: Model): boolean {
  return isTarget(model) || model.move.groupSizes === undefined;
}

/** For each gear, in nats to a band: the tilt towards an end of the range. */
export function tiltsFor([first, last]: Range, updates: number, reach: number, isPaced: boolean): number[] {
  const tilts = [(TILT * (last - first + 1)) / updates];
  while (isPaced && tilts[tilts.length - 1] * GEAR_RATIO * reach <= STEEPEST) {
    tilts.push(tilts[tilts.length - 1] * GEAR_RATIO);
  }
  return tilts;
}

/**
 * Which table a chain runs under: 2 × gear + the end that it leads to. Rough weights have pits that hold a chain
 * and slopes that quench it, and either spoils the tallies; so a chain that is late is pushed, and an early one held.
 */
export function tableFor(
  heading: number,
  band: number,
  progress: number,
  [first, last]: Range,
  gears: number,
): number {
  if (gears === 1) return heading;
  const covered = (heading === 1 ? band - first : last - band) / (last - first + 1);
  const lag = Math.trunc((progress - covered) / SLACK);
  if (lag >= 0) return 2 * Math.min(lag, gears - 1) + heading;
  return 2 * Math.min(-lag - 1, gears - 1) + 1 - heading;
}
