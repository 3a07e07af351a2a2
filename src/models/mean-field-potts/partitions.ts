import type { ClassVisitor } from "../../core/classes.js";
import { logFactorials } from "../../core/log-space.js";
import { type Counts, type PottsSize, sumOfSquares } from "./counts.js";

const COUNTED_EXACTLY = 1e6;

/** For each number of sites up to the given one, its partitions into at most so many parts. */
function partitionNumbers(parts: number, sites: number): Float64Array {
  const ways = new Float64Array(sites + 1).fill(1, 0, 1);
  for (let part = 1; part <= Math.min(parts, sites); part++) {
    for (let total = part; total <= sites; total++) ways[total] += ways[total - part];
  }
  return ways;
}

/** The partitions of the sites into at most so many parts: exact when small, else the leading term. */
export function countPartitions({ colours, sites }: PottsSize): number {
  const parts = Math.min(colours, sites);
  if (parts * sites <= COUNTED_EXACTLY) return partitionNumbers(parts, sites)[sites];
  let count = 1 / parts;
  for (let part = 1; part < parts; part++) count *= (sites + (parts * (parts + 1)) / 4) / part ** 2;
  return count;
}

/** The same with the first colours set apart, given the number of ways in which they can hold so many sites. */
export function countWithLeaders(size: PottsSize, leaders: number, ways: (held: number) => number): number {
  const { colours, sites } = size;
  if (Math.min(colours, sites) * sites > 4 * COUNTED_EXACTLY) return colours * countPartitions(size);
  const rest = partitionNumbers(colours - leaders, sites);
  return rest.reduce((sum, count, total) => sum + count * ways(sites - total), 0);
}

/** Which classes a walk may skip. */
export interface Window {
  leastSquares: number;
  mostSquares: number;
  /** How far a log size may lie below the largest. */
  depth: number;
}

const EVERYTHING: Window = { leastSquares: 0, mostSquares: Infinity, depth: Infinity };

/** Lists the counts that descend after so many leading colours, each with its number of configurations. */
export class Partitions {
  private table?: Float64Array;

  constructor(
    private readonly size: PottsSize,
    private readonly leaders: number,
  ) {}

  private get logFactorial(): Float64Array {
    this.table ??= logFactorials(Math.max(this.size.sites, this.size.colours));
    return this.table;
  }

  logSize(counts: Counts): number {
    const { logFactorial, leaders } = this;
    const { colours, sites } = this.size;
    let logSize = logFactorial[sites] + logFactorial[colours - leaders];
    let runStart = 0;
    for (let colour = 0; colour < colours; colour++) {
      logSize -= logFactorial[counts[colour]];
      if (colour >= leaders && colour + 1 < colours && counts[colour + 1] === counts[colour]) continue;
      logSize -= logFactorial[colour + 1 - runStart];
      runStart = colour + 1;
    }
    return logSize;
  }

  /** Visits every way to go on from the leaders' counts. */
  forEach(leading: number[], visit: ClassVisitor<Counts>, window = EVERYTHING): void {
    const { logFactorial } = this;
    const { colours, sites } = this.size;
    const { leastSquares, mostSquares } = window;
    // Entropies here leave out the orders of the colours, which add up to ln q! to a log size.
    const depth = window.depth + logFactorial[colours];
    const counts = new Int32Array(colours);
    let leastEntropy = -Infinity;

    // With a count at x, the colours after it add at least (left − x)² / sharers to the squares.
    const countAdding = (squares: number, left: number, sharers: number): number => {
      const spread = sharers * ((sharers + 1) * squares - left * left);
      return spread < 0 ? -1 : (left + Math.sqrt(spread)) / (sharers + 1);
    };

    /**
     * Returns whether a smaller count before the pair is sure to be skipped too: with three colours and a given
     * sum of squares, the entropy falls as the first count does.
     */
    const fillLastPair = (left: number, last: number, squares: number, entropy: number): boolean => {
      const balanced = Math.ceil(left / 2);
      const least = countAdding(leastSquares - squares, left, 1);
      const entropyAt = (count: number): number => entropy - logFactorial[count] - logFactorial[left - count];
      for (let count = Math.max(balanced, Math.ceil(least)); count <= last; count++) {
        const own = entropyAt(count);
        if (own < leastEntropy) break;
        leastEntropy = Math.max(leastEntropy, own - depth);
        counts[colours - 2] = count;
        counts[colours - 1] = left - count;
        visit(counts, this.logSize(counts));
      }
      return least >= balanced && entropyAt(Math.min(Math.floor(least), left)) < leastEntropy;
    };

    const fill = (colour: number, left: number, cap: number, squares: number, entropy: number): boolean => {
      const others = colours - colour - 1;
      if (others === 0 || left === 0) {
        visit(counts.fill(0, colour).fill(left, colour, colour + 1), this.logSize(counts));
        return false;
      }
      const last = Math.floor(Math.min(cap, left, countAdding(mostSquares - squares, left, others)));
      if (others === 1) return fillLastPair(left, last, squares, entropy);
      for (
        let count = last;
        count * (others + 1) >= left && squares + count * left >= leastSquares;
        count--
      ) {
        counts[colour] = count;
        if (fill(colour + 1, left - count, count, squares + count * count, entropy - logFactorial[count]))
          break;
      }
      return false;
    };

    counts.set(leading);
    const left = leading.reduce((rest, count) => rest - count, sites);
    if (left === 0 || leading.length < colours) fill(leading.length, left, left, sumOfSquares(counts), 0);
  }
}
