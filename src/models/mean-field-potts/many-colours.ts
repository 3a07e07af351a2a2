import type { Step } from "../../core/chance.js";
import { logFactorials, logSumExp } from "../../core/log-space.js";
import { cachedUrns, Urn } from "../../core/urn.js";
import { type Counts, energyOfSquares, type PottsSize } from "./counts.js";
import { colourLogWeights, type LargestCountLaw } from "./largest-count-law.js";

/** A term this far below a sum changes neither it nor its variance. */
const NEGLIGIBLE_DEPTH = 60;

/** Sets of colourings, each with its mass and the moments of its energy. */
class Mixtures implements LargestCountLaw {
  readonly logMass: Float64Array;
  readonly meanEnergy: Float64Array;
  readonly energyVariance: Float64Array;

  constructor(count: number) {
    this.logMass = new Float64Array(count).fill(-Infinity);
    this.meanEnergy = new Float64Array(count);
    this.energyVariance = new Float64Array(count);
  }

  /** Adds to one set a copy of another, with its weight multiplied and its energy shifted. */
  absorb(target: number, others: Mixtures, source: number, logFactor: number, energyShift: number): void {
    const added = others.logMass[source] + logFactor;
    const lead = added - this.logMass[target];
    if (!(lead > -NEGLIGIBLE_DEPTH)) return;
    const ratio = Math.exp(-Math.abs(lead));
    const addedShare = (lead > 0 ? 1 : ratio) / (1 + ratio);
    const keptShare = (lead > 0 ? ratio : 1) / (1 + ratio);
    const distance = others.meanEnergy[source] + energyShift - this.meanEnergy[target];
    this.logMass[target] = Math.max(added, this.logMass[target]) + Math.log1p(ratio);
    this.meanEnergy[target] += addedShare * distance;
    this.energyVariance[target] =
      keptShare * this.energyVariance[target] +
      addedShare * (others.energyVariance[source] + keptShare * distance * distance);
  }
}

/**
 * Z is a coefficient of a polynomial's q-th power. Multiplying it out one value of the count at a time,
 * smallest first, also tells which count was the largest.
 */
export function largestCountLaw({ colours, sites }: PottsSize, beta: number): LargestCountLaw {
  const logWeights = colourLogWeights(sites, beta);
  const logFactorial = logFactorials(colours);
  const law = new Mixtures(sites + 1);
  // Indexed by how many colours have their count so far, then by how many sites those hold.
  const partial = new Mixtures(colours * (sites + 1));
  const at = (coloursDone: number, sitesDone: number): number => coloursDone * (sites + 1) + sitesDone;
  for (let empty = 0; empty < colours; empty++) {
    partial.logMass[at(empty, 0)] = logFactorial[colours] - logFactorial[empty];
  }

  for (let count = 1; count <= sites; count++) {
    const energy = energyOfSquares(count * count, sites);
    // Fullest first, so that a set is read before this count is added to it.
    for (let done = colours; done >= Math.max(1, colours - sites / count); done--) {
      for (let repeats = 1; repeats <= done && repeats * count <= sites; repeats++) {
        const logFactor = repeats * logWeights[count] - logFactorial[repeats];
        const added = repeats * count;
        if (done === colours) {
          law.absorb(count, partial, at(done - repeats, sites - added), logFactor, repeats * energy);
          continue;
        }
        // Earlier colours hold less than this count each, and later ones need more.
        const most = Math.min((done - repeats) * (count - 1), sites - added - (colours - done) * (count + 1));
        for (let held = 0; held <= most; held++) {
          partial.absorb(
            at(done, held + added),
            partial,
            at(done - repeats, held),
            logFactor,
            repeats * energy,
          );
        }
      }
    }
  }
  return law;
}

/** Draws each colour's count given the earlier ones, from the powers of the same polynomial. */
export function directStep({ colours, sites }: PottsSize, beta: number): Step<Counts> {
  const logWeights = colourLogWeights(sites, beta);
  // powers[k][n] weighs all the ways in which k + 1 colours share n sites.
  const powers = [logWeights];
  const terms = new Float64Array(sites + 1);
  const splits = (others: number, left: number): Float64Array => {
    const power = powers[others - 1];
    for (let count = 0; count <= left; count++) terms[count] = logWeights[count] + power[left - count];
    return terms.subarray(0, left + 1);
  };
  for (let others = 1; others < colours - 1; others++) {
    powers.push(logWeights.map((_, left) => logSumExp(splits(others, left))));
  }

  const splitOf = cachedUrns((key) => ({ urn: new Urn(splits(key % colours, Math.floor(key / colours))) }));
  return (counts, chance) => {
    let left = sites;
    for (let others = colours - 1; others > 0; others--) {
      counts[others] = chance.fromUrn(splitOf(left * colours + others).urn);
      left -= counts[others];
    }
    counts[0] = left;
  };
}
