export const MOST_COLOURS = 1000;
export const MOST_SITES = 1e6;

/** How many sites have each colour. Every chain on this model lumps exactly onto these. */
export type Counts = Int32Array;

export interface PottsSize {
  readonly colours: number;
  readonly sites: number;
}

export function sumOfSquares(counts: Counts): number {
  let sum = 0;
  for (let colour = 0; colour < counts.length; colour++) sum += counts[colour] * counts[colour];
  return sum;
}

export function largestCount(counts: Counts): number {
  let largest = 0;
  for (let colour = 0; colour < counts.length; colour++) largest = Math.max(largest, counts[colour]);
  return largest;
}

export function energyOfSquares(squares: number, sites: number): number {
  return -squares / (2 * sites);
}
