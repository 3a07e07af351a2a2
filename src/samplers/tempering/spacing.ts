import { acceptance } from "../../core/chance.js";
import { median } from "./bridge.js";
import type { Rungs } from "./rungs.js";

/** Above this, a rejection rate no longer tells how wide its gap is. */
const SATURATED = 0.7;
const WIDEST_GAP = 6;
/** Keeps rungs apart where nothing is ever rejected. */
const NARROWEST_GAP = 0.02;

/**
 * The width of each gap in units of the swap rejection rate: Syed and others' communication barrier. States of
 * infinite energy are left out, since no spacing would help them across.
 */
export function gapWidths(rungs: Rungs, betas: number[], energies: Float64Array[]): number[] {
  return energies.slice(1).map((above, lower) => {
    const below = energies[lower].filter(Number.isFinite);
    if (below.length === 0) return SATURATED;
    const accepted = above.reduce(
      (sum, energy, index) =>
        sum + acceptance(rungs.exchangeLogRatio(lower + 1, energy, lower, below[(index + 1) % below.length])),
      0,
    );
    const rejection = 1 - accepted / above.length;
    if (rejection < SATURATED) return Math.max(rejection, NARROWEST_GAP);
    const widthIfNormal = Math.sqrt(
      ((betas[lower + 1] - betas[lower]) * (median(below) - median(above))) / Math.PI,
    );
    return Math.max(rejection, Math.min(widthIfNormal || 0, WIDEST_GAP));
  });
}

/** The beta below which the reference's own spread of energies makes no difference. */
function faintBeta(referenceEnergies: Float64Array): number {
  const sorted = referenceEnergies.filter(Number.isFinite).sort();
  return 0.5 / (sorted[sorted.length >> 1] - sorted[sorted.length >> 3]) || Infinity;
}

/** So many betas with the same ends, and equal widths between them. */
export function respace(
  betas: number[],
  widths: number[],
  count: number,
  referenceEnergies: Float64Array,
): number[] {
  // Widths grow evenly in beta near 0, and in its logarithm further out.
  const knee = Math.min(faintBeta(referenceEnergies), betas[betas.length - 1]);
  const total = widths.reduce((sum, width) => sum + width);
  const spaced = [betas[0]];
  let gap = 0;
  let passed = 0;
  for (let rung = 1; rung < count - 1; rung++) {
    const wanted = (total * rung) / (count - 1);
    for (; passed + widths[gap] < wanted; gap++) passed += widths[gap];
    const [low, high] = [betas[gap], betas[gap + 1]].map((beta) => Math.log1p(beta / knee));
    spaced.push(knee * Math.expm1(low + ((high - low) * (wanted - passed)) / widths[gap]));
  }
  return [...spaced, betas[betas.length - 1]];
}
