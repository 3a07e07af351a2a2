import { type Chance, shuffle } from "../../core/chance.js";
import type { Classes } from "../../core/classes.js";
import { logFactorials } from "../../core/log-space.js";
import type { Counts, PottsSize } from "./counts.js";

const COUNTED_EXACTLY = 1e6;

/** The partitions of the sites into at most so many parts: exact when small, else the leading term. */
function countPartitions({ colours, sites }: PottsSize): number {
  const parts = Math.min(colours, sites);
  if (parts * sites > COUNTED_EXACTLY) {
    let count = 1 / parts;
    for (let part = 1; part < parts; part++) count *= (sites + (parts * (parts + 1)) / 4) / part ** 2;
    return count;
  }
  const ways = new Float64Array(sites + 1).fill(1);
  for (let part = 2; part <= parts; part++) {
    for (let total = part; total <= sites; total++) ways[total] += ways[total - part];
  }
  return ways[sites];
}

/** Counts in descending order: one class for all the ways to permute sites and colours. */
export class SortedCounts implements Classes<Counts> {
  private table?: Float64Array;

  constructor(private readonly size: PottsSize) {}

  get count(): number {
    return countPartitions(this.size);
  }

  logSize(sorted: Counts): number {
    const { colours, sites } = this.size;
    this.table ??= logFactorials(Math.max(sites, colours));
    const logFactorial = this.table;
    let logSize = logFactorial[sites] + logFactorial[colours];
    let runStart = 0;
    for (let colour = 0; colour < colours; colour++) {
      logSize -= logFactorial[sorted[colour]];
      if (colour + 1 < colours && sorted[colour + 1] === sorted[colour]) continue;
      logSize -= logFactorial[colour + 1 - runStart];
      runStart = colour + 1;
    }
    return logSize;
  }

  forEach(visit: (state: Counts, logSize: number) => void, lowEnergy = -Infinity, highEnergy = 0): void {
    const { colours, sites } = this.size;
    const counts = new Int32Array(colours);
    // One unit of slack absorbs the rounding of the energies.
    const leastSquares = -2 * sites * highEnergy - 1;
    const mostSquares = -2 * sites * lowEnergy + 1;

    const fill = (colour: number, left: number, cap: number, squares: number): void => {
      const others = colours - colour - 1;
      if (others === 0 || left === 0) {
        counts.fill(0, colour)[colour] = left;
        visit(counts, this.logSize(counts));
        return;
      }
      // With this count at x, the rest add at least (left − x)² / others to the squares, and at most (left − x)².
      const countReaching = (target: number, sharers: number): number => {
        const spread = sharers * ((sharers + 1) * (target - squares) - left * left);
        return spread < 0 ? -1 : (left + Math.sqrt(spread)) / (sharers + 1);
      };
      const balanced = Math.ceil(left / (others + 1));
      const first = others > 1 ? balanced : Math.max(balanced, Math.ceil(countReaching(leastSquares, 1)));
      const last = Math.min(cap, left, countReaching(mostSquares, others));
      for (let count = first; count <= last; count++) {
        if (squares + count * left < leastSquares) continue;
        counts[colour] = count;
        fill(colour + 1, left - count, count, squares + count * count);
      }
    };
    fill(0, sites, sites, 0);
  }

  shuffle(state: Counts, chance: Chance): void {
    shuffle(state, chance);
  }
}
