import { type Step, shuffle } from "../../core/chance.js";
import { cachedUrns, Urn } from "../../core/urn.js";
import { type Counts, energyOfSquares, type PottsSize } from "./counts.js";
import { colourLogWeights, type LargestCountLaw } from "./largest-count-law.js";

/** Each skipped class is lighter than the heaviest by e^−30 / N², so together they weigh under 1e-13. */
const SKIPPED_DEPTH = 30;

/**
 * Sums for two or three colours. The classes with one largest count form a row, along which the weight
 * rises and then falls: so only the stretch around each row's peak need be visited.
 */
export class FewColours {
  private readonly logWeights: Float64Array;
  private readonly firstRow: number;
  private readonly floor: number;

  constructor(
    private readonly size: PottsSize,
    beta: number,
  ) {
    const { colours, sites } = size;
    this.logWeights = colourLogWeights(sites, beta);
    this.firstRow = Math.ceil(sites / colours);
    let heaviest = -Infinity;
    for (let largest = this.firstRow; largest <= sites; largest++) {
      heaviest = Math.max(heaviest, this.logWeight(largest, this.peak(largest)));
    }
    this.floor = heaviest - SKIPPED_DEPTH - 2 * Math.log(sites);
  }

  private logWeight(largest: number, second: number): number {
    const { logWeights } = this;
    return logWeights[largest] + logWeights[second] + logWeights[this.size.sites - largest - second];
  }

  private secondCounts(largest: number): [least: number, most: number] {
    const rest = this.size.sites - largest;
    return [Math.ceil(rest / (this.size.colours - 1)), Math.min(rest, largest)];
  }

  private peak(largest: number): number {
    let [low, high] = this.secondCounts(largest);
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.logWeight(largest, middle + 1) > this.logWeight(largest, middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The second counts that matter. A row always keeps its peak, so that a tiny variance is not lost. */
  private stretch(largest: number): { first: number; last: number; peak: number } {
    const [least, most] = this.secondCounts(largest);
    const peak = this.peak(largest);
    let first = peak;
    let last = peak;
    while (first > least && this.logWeight(largest, first - 1) > this.floor) first--;
    while (last < most && this.logWeight(largest, last + 1) > this.floor) last++;
    return { first, last, peak };
  }

  /** The number of ways to give these counts to the colours. */
  private colourings(largest: number, second: number): number {
    if (this.size.colours === 2) return largest === second ? 1 : 2;
    const third = this.size.sites - largest - second;
    if (largest === third) return 1;
    return largest === second || second === third ? 3 : 6;
  }

  /** Rows that lie wholly below the floor hold their peak's weight only. */
  largestCountLaw(): LargestCountLaw {
    const { sites } = this.size;
    const law: LargestCountLaw = {
      logMass: new Float64Array(sites + 1).fill(-Infinity),
      meanEnergy: new Float64Array(sites + 1),
      energyVariance: new Float64Array(sites + 1),
    };
    const pairSquares = (largest: number, second: number): number =>
      second ** 2 + (sites - largest - second) ** 2;
    for (let largest = this.firstRow; largest <= sites; largest++) {
      const { first, last, peak } = this.stretch(largest);
      const peakLogWeight = this.logWeight(largest, peak);
      const peakSquares = pairSquares(largest, peak);
      let mass = 0;
      let firstMoment = 0;
      let secondMoment = 0;
      for (let second = first; second <= last; second++) {
        const weight =
          this.colourings(largest, second) * Math.exp(this.logWeight(largest, second) - peakLogWeight);
        const offset = pairSquares(largest, second) - peakSquares;
        mass += weight;
        firstMoment += weight * offset;
        secondMoment += weight * offset * offset;
      }
      const meanOffset = firstMoment / mass;
      law.logMass[largest] = peakLogWeight + Math.log(mass);
      law.meanEnergy[largest] = energyOfSquares(largest ** 2 + peakSquares + meanOffset, sites);
      law.energyVariance[largest] = (secondMoment / mass - meanOffset ** 2) / (2 * sites) ** 2;
    }
    return law;
  }

  directStep(): Step<Counts> {
    const { colours, sites } = this.size;
    const largestUrn = new Urn(this.largestCountLaw().logMass);
    const rowOf = cachedUrns((largest) => {
      const { first, last } = this.stretch(largest);
      const logWeights = new Float64Array(last - first + 1).map(
        (_, index) =>
          this.logWeight(largest, first + index) + Math.log(this.colourings(largest, first + index)),
      );
      return { first, urn: new Urn(logWeights) };
    });
    return (counts, chance) => {
      counts[0] = chance.fromUrn(largestUrn);
      const { first, urn } = rowOf(counts[0]);
      counts[1] = first + chance.fromUrn(urn);
      if (colours === 3) counts[2] = sites - counts[0] - counts[1];
      shuffle(counts, chance);
    };
  }
}
