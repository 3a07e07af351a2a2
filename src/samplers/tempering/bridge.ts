import { type BlockSums, nextStep } from "../../stats/block-sums.js";
import type { Rungs } from "./rungs.js";

const ITERATIONS = 8;

function logistic(value: number): number {
  return 1 / (1 + Math.exp(-value));
}

export function median(values: Float64Array): number {
  return values.toSorted()[values.length >> 1];
}

// Bennett's bridge between neighbouring rungs. Its terms are bounded, and it holds for any guess of the log ratio
// of their normalising constants: a good guess only lowers its error.

/** For each gap, the log ratio that samples of the two rungs' energies imply. */
export function guessLogRatios(rungs: Rungs, energies: Float64Array[]): number[] {
  return energies.slice(1).map((upperEnergies, lower) => {
    const preferences = (values: Float64Array): Float64Array =>
      values.map((energy) => rungs.logPreference(lower + 1, lower, energy));
    const [below, above] = [energies[lower], upperEnergies].map(preferences);
    let guess = (median(above) + median(below.filter(Number.isFinite))) / 2 || median(above);
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      const rising = below.reduce((sum, preference) => sum + logistic(preference - guess), 0);
      const falling = above.reduce((sum, preference) => sum + logistic(guess - preference), 0);
      if (rising > 0 && falling > 0) guess += Math.max(-1, Math.min(Math.log(rising / falling), 1));
    }
    return guess;
  });
}

export function addBridgeTerms(
  blocks: BlockSums,
  rungs: Rungs,
  guesses: number[],
  energyOn: (rung: number) => number,
): void {
  const start = nextStep(blocks);
  for (let lower = 0; lower < guesses.length; lower++) {
    const rising = rungs.logPreference(lower + 1, lower, energyOn(lower));
    const falling = rungs.logPreference(lower + 1, lower, energyOn(lower + 1));
    blocks.sums[start + 2 * lower] += logistic(rising - guesses[lower]);
    blocks.sums[start + 2 * lower + 1] += logistic(guesses[lower] - falling);
  }
}

/** Each rung's log normalising constant, less the first's, from the gaps' log ratios. */
export function accumulate(logRatios: number[]): number[] {
  const logConstants = [0];
  for (const logRatio of logRatios) logConstants.push(logConstants[logConstants.length - 1] + logRatio);
  return logConstants;
}

export function bridgedLogConstants(totals: Float64Array, guesses: number[]): number[] {
  return accumulate(
    guesses.map((guess, lower) => guess + Math.log(totals[2 * lower] / totals[2 * lower + 1])),
  );
}
