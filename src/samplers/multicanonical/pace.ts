import type { Model } from "../../core/model.js";
import { isTarget } from "../../core/path.js";
import type { Range } from "./profile.js";

/** Sets a drift that crosses the range about twice in a round. */
const TILT = 48;
/** Each gear tilts the weights this many times as much as the last, up to so many nats over the longest move. */
const GEAR_RATIO = 4;
const STEEPEST = 6;
/** A chain changes gear when it is off its schedule by this many longest moves, times the root of a sweep's. */
const SLACK = 0.25;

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
 * Rough weights have pits that hold a chain and slopes that quench it, and either spoils the tallies. So a chain
 * that is late is pushed, and an early one held back.
 */
export class Pace {
  /** In bands. Were it less than a sweep's own wandering, the pushes would shake a chain out of equilibrium. */
  private readonly slack: number;

  constructor(
    private readonly range: Range,
    private readonly gears: number,
    sites: number,
    reach: number,
  ) {
    this.slack = SLACK * reach * Math.sqrt(sites);
  }

  /** The table to run under, at some share of a leg's time: 2 × gear + the end that it leads to. */
  tableFor(heading: number, band: number, progress: number): number {
    const { gears } = this;
    if (gears === 1) return heading;
    const [first, last] = this.range;
    const covered = heading === 1 ? band - first : last - band;
    const lag = Math.trunc((progress * (last - first + 1) - covered) / this.slack);
    if (lag >= 0) return 2 * Math.min(lag, gears - 1) + heading;
    return 2 * Math.min(-lag - 1, gears - 1) + 1 - heading;
  }
}
