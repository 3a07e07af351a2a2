import { type Chance, shuffle } from "../../core/chance.js";
import type { Classes, ClassList, ClassVisitor, Sectors } from "../../core/classes.js";
import type { Counts, PottsSize } from "./counts.js";
import { countPartitions, Partitions } from "./partitions.js";
import { colourSectors } from "./sectors.js";

/** Measured: large classes fill about this many times √(depth / N) of each direction in which the energy is flat. */
const LARGE_WIDTH = 7;

/** Counts in descending order: one class for all the ways to permute sites and colours. */
export class SortedCounts implements Classes<Counts> {
  private readonly partitions: Partitions;

  constructor(private readonly size: PottsSize) {
    this.partitions = new Partitions(size, 0);
  }

  get count(): number {
    return countPartitions(this.size);
  }

  get sectors(): Sectors<Counts> {
    return colourSectors(this.size);
  }

  forEach(visit: ClassVisitor<Counts>, lowEnergy = -Infinity, highEnergy = 0, depth = Infinity): void {
    const { sites } = this.size;
    // One unit of slack absorbs the rounding of the energies.
    const leastSquares = -2 * sites * highEnergy - 1;
    const mostSquares = -2 * sites * lowEnergy + 1;
    this.partitions.forEach([], visit, { leastSquares, mostSquares, depth });
  }

  large(depth: number): ClassList<Counts> {
    const { colours, sites } = this.size;
    return {
      count: this.count * Math.min(LARGE_WIDTH * Math.sqrt(depth / sites), 1) ** (colours - 2),
      forEach: (visit, lowEnergy, highEnergy) => this.forEach(visit, lowEnergy, highEnergy, depth),
    };
  }

  shuffle(state: Counts, chance: Chance): void {
    shuffle(state, chance);
  }
}
