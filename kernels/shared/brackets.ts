// Decides a move from its log ratio, with no exponential. A uniform number's leading bits pick a bin, and a table
// gives the log ratios whose acceptance equals the bin's edges. Only a move between the two needs the rule itself.
import { uniform } from "./random-pool";

export const BINS: u32 = 1024;

declare function acceptanceOf(logRatio: f64): f64;

/** Settles a move that its bin leaves open, by the bits that follow. */
export function settle(logRatio: f64, bin: u32): bool {
  return uniform() < acceptanceOf(logRatio) * f64(BINS) - f64(bin);
}
