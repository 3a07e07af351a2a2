import { logSumExp } from "../../core/log-space.js";
import type { Binning } from "../../core/model.js";
import { binOf } from "../../stats/trace.js";

export const MOST_WINDOWS = 256;
/** Windows lie this many of their widths apart, at which neighbours share about a fifth of their samples. */
export const SPACING = 1.5;
const BINS_PER_WIDTH = 4;
const MOST_BINS = 2048;

/** Window k adds stiffness × (x − centres[k])² / 2 to minus the log weight. Plain data. */
export interface Windows {
  centres: number[];
  stiffness: number;
}

/** The stiffness at which the two windows that are furthest apart still overlap. */
export function stiffnessFor(centres: number[]): number {
  const widestGap = Math.max(0, ...centres.slice(1).map((centre, index) => centre - centres[index]));
  return widestGap > 0 ? (SPACING / widestGap) ** 2 : 0;
}

export function evenCentres(low: number, high: number, count: number): number[] {
  if (low === high || count === 1) return [(low + high) / 2];
  return Array.from({ length: count }, (_, index) => low + ((high - low) * index) / (count - 1));
}

/**
 * The windows' potentials as steps over narrow bins, so that chains read them from a table and MBAR needs only
 * histograms. Past the outer centres they are level, which leaves the target's own tails in reach.
 */
export class Potentials {
  readonly bins: Binning;
  readonly ofWindow: Float64Array[];

  constructor(observable: string, { centres, stiffness }: Windows) {
    const span = centres[centres.length - 1] - centres[0];
    const steps = Math.min(Math.ceil(BINS_PER_WIDTH * span * Math.sqrt(stiffness)), MOST_BINS - 1);
    const width = steps > 0 ? span / steps : 1;
    this.bins = { observable, low: centres[0] - width / 2, width, count: steps + 1 };
    this.ofWindow = centres.map((centre) =>
      new Float64Array(steps + 1).map((_, bin) => (stiffness * (centres[0] + bin * width - centre) ** 2) / 2),
    );
  }

  binOf(value: number): number {
    return binOf(this.bins, value);
  }

  /** The potential of a chain that roams over all the windows, each with a factor of its own. */
  mixture(logFactors: Float64Array): Float64Array {
    return new Float64Array(this.bins.count).map(
      (_, bin) => -logSumExp(logFactors.map((logFactor, window) => logFactor - this.ofWindow[window][bin])),
    );
  }
}
