import { logFactorials, logSumExp } from "../../core/log-space.js";
import type { ExactLaw } from "../../core/model.js";
import type { PottsSize } from "./counts.js";

/** For each value of the largest count: its mass over N!, and the energy's moments given that value. */
export interface LargestCountLaw {
  logMass: Float64Array;
  meanEnergy: Float64Array;
  energyVariance: Float64Array;
}

/** ln of exp(β n² / 2N) / n!, the factor that a colour with n sites adds to a weight. */
export function colourLogWeights(sites: number, beta: number): Float64Array {
  return logFactorials(sites).map(
    (logFactorial, count) => (beta * count * count) / (2 * sites) - logFactorial,
  );
}

export function exactLawFrom({ colours, sites }: PottsSize, law: LargestCountLaw): ExactLaw {
  const least = Math.ceil(sites / colours);
  const logMass = law.logMass.subarray(least);
  const heaviest = logMass.reduce((most, value) => Math.max(most, value));
  // Shifted first: a log total of 1e7 would carry its rounding into every probability.
  const shifted = logMass.map((value) => value - heaviest);
  const logTotal = logSumExp(shifted);
  const probabilities = shifted.map((value) => Math.exp(value - logTotal));
  const average = (value: (largest: number) => number): number =>
    probabilities.reduce((sum, probability, index) => sum + probability * value(least + index), 0);

  const modalEnergy = law.meanEnergy[least + logMass.indexOf(heaviest)];
  const energy = modalEnergy + average((largest) => law.meanEnergy[largest] - modalEnergy);
  return {
    logZ: logFactorials(sites)[sites] + heaviest + logTotal,
    means: { energy, largestShare: average((largest) => largest / sites) },
    energyVariance: average(
      (largest) => law.energyVariance[largest] + (law.meanEnergy[largest] - energy) ** 2,
    ),
    orderParameter: { values: probabilities.map((_, index) => (least + index) / sites), probabilities },
  };
}
