// Decides a move from its log ratio, with no exponential. A uniform number's leading bits pick a bin, and a table
// gives the log ratios whose acceptance equals the bin's edges. Only a move between the two needs the rule itself.
import { uniform } from "./random-pool";

export const BINS: u32 = 1024;

/** The f64 log ratios at the edges of the bins. */
export const EDGES: usize = memory.data(8 * (i32(BINS) + 1), 16);

declare function acceptanceOf(logRatio: f64): f64;

/** Settles a move that its bin leaves open, by the bits that follow. */
export function settle(logRatio: f64, bin: u32): bool {
  return uniform() < acceptanceOf(logRatio) * f64(BINS) - f64(bin);
}

/** 1 if the move is accepted wherever in its bin the uniform number lies. @inline */
export function isSure(logRatio: f64, bin: u32): i32 {
  return i32(logRatio >= load<f64>(8 * bin, EDGES + 8));
}

/** 1 if it is accepted anywhere in its bin. @inline */
export function isPossible(logRatio: f64, bin: u32): i32 {
  return i32(logRatio >= load<f64>(8 * bin, EDGES));
}

/** 1 or 0, without a branch that is hard to predict. @inline */
export function accepts(logRatio: f64, random: u32): u32 {
  const bin = random & (BINS - 1);
  let isAccepted = isSure(logRatio, bin);
  if (isAccepted !== isPossible(logRatio, bin)) isAccepted = i32(settle(logRatio, bin));
  return isAccepted;
}
