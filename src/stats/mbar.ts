import { solveFactored } from "../core/cholesky.js";
import { logSumExp } from "../core/log-space.js";
import { checkedInput, checkedPotentials, type MbarInput, perSample } from "./mbar-input.js";
import type { Mixture, Pool } from "./mbar-mixture.js";
import { unreachedStates } from "./mbar-overlap.js";
import { hessianFactor, solveMbar } from "./mbar-solver.js";
import { sumOf } from "./moments.js";

/** A state whose weight rests on fewer samples than this lies outside what was sampled. */
const MIN_CARRYING_SAMPLES = 10;

/** `error` is one asymptotic standard error for independent samples, and infinite where there is no overlap. */
export interface MbarEstimate {
  value: number;
  error: number;
}

/** The pooled samples, weighted to stand for one state. */
export interface Reweighted {
  /** Of each listed sample, its multiplicity included. The weights sum to 1. */
  logWeights: Float64Array;
  /** Kish's effective number of samples. */
  ess: number;
  /** Relative to the first sampled state. */
  freeEnergy(): MbarEstimate;
  /** Of an observable, given at each sample. */
  expectation(values: ArrayLike<number>): MbarEstimate;
}

export interface MbarResult {
  status: "overlap" | "no overlap";
  /** The states that the samples do not join to the first. Their free energies are NaN, and their errors infinite. */
  unreached: number[];
  /** −ln Z of each state, relative to the first. */
  freeEnergies: Float64Array;
  errors: Float64Array;
  /** `overlap[k][l]` is the chance that a sample from state k is attributed to state l. */
  overlap: Float64Array[];
  /** Any state, sampled or not, given its reduced potential at each sample. */
  reweight(reducedPotentials: ArrayLike<number>): Reweighted;
}

interface Solution extends Pool, Mixture {
  /** Of the Hessian. */
  factor: Float64Array;
  isJoined: boolean;
}

/** The weight of one copy of each sample at a sampled state. */
function sampledWeights(
  { potentials, multiplicities, freeEnergies, logDensities }: Solution,
  state: number,
): Float64Array {
  return potentials[state].map((potential, sample) =>
    multiplicities[sample] > 0 ? Math.exp(freeEnergies[state] - potential - logDensities[sample]) : 0,
  );
}

/** The error of a sum over the samples whose mean is zero: its own noise, and what the free energies pass on. */
function errorOfSum(solution: Solution, terms: Float64Array): number {
  const { counts, multiplicities, factor } = solution;
  const productWith = (others: Float64Array): number =>
    sumOf(terms.map((term, sample) => multiplicities[sample] * term * others[sample]));
  const slopes = counts.map((count, state) => count * productWith(sampledWeights(solution, state)));
  const passedOn = sumOf(solveFactored(factor, slopes).map((shift, state) => shift * slopes[state]));
  return Math.sqrt(productWith(terms) + Math.max(passedOn, 0));
}

function reweight(solution: Solution, reducedPotentials: ArrayLike<number>): Reweighted {
  const { multiplicities, logDensities, freeEnergies, isJoined } = solution;
  const [potentials] = checkedPotentials("the reduced potential", reducedPotentials, multiplicities.length);
  const logTerms = multiplicities.map((multiplicity, sample) =>
    multiplicity > 0 ? Math.log(multiplicity) - potentials[sample] - logDensities[sample] : -Infinity,
  );
  const freeEnergy = -logSumExp(logTerms);
  const logWeights = logTerms.map((logTerm) => logTerm + freeEnergy);
  const weights = logWeights.map(Math.exp);
  const perCopy = weights.map((weight, sample) => (weight > 0 ? weight / multiplicities[sample] : 0));
  const ess = 1 / sumOf(weights.map((weight, sample) => weight * perCopy[sample]));
  const estimate = (value: number, terms: Float64Array): MbarEstimate => ({
    value: isJoined ? value : Number.NaN,
    error: isJoined && ess >= MIN_CARRYING_SAMPLES ? errorOfSum(solution, terms) : Infinity,
  });
  return {
    logWeights,
    ess,
    freeEnergy() {
      const differences = sampledWeights(solution, 0).map((weight, sample) => perCopy[sample] - weight);
      return estimate(freeEnergy - freeEnergies[0], differences);
    },
    expectation(values) {
      const observed = perSample("the observable", values, weights.length);
      const mean = sumOf(weights.map((weight, sample) => weight && weight * observed[sample]));
      return estimate(
        mean,
        perCopy.map((weight, sample) => weight && weight * (observed[sample] - mean)),
      );
    },
  };
}

/** The multistate Bennett acceptance ratio of Shirts and Chodera: free energies from the samples of several states. */
export function mbar(input: MbarInput): MbarResult {
  const { pool, leastPotentials, own } = checkedInput(input);
  const { counts, potentials } = pool;
  const mixture = solveMbar(pool, leastPotentials);
  const factor = hessianFactor(mixture.shared, counts);
  const inverse = Array.from(counts, (_, column) =>
    solveFactored(
      factor,
      counts.map((_, row) => +(row === column)),
    ),
  );
  const variance = (first: number, second: number): number => {
    const resistance = inverse[first][first] + inverse[second][second] - 2 * inverse[first][second];
    return Math.max(resistance - 1 / counts[first] - 1 / counts[second], 0);
  };
  const unreached = unreachedStates(potentials, variance, own);
  const solution = { ...pool, ...mixture, factor, isJoined: unreached.length === 0 };
  const [reference] = mixture.freeEnergies;
  return {
    status: solution.isJoined ? "overlap" : "no overlap",
    unreached,
    freeEnergies: mixture.freeEnergies.map((value, state) =>
      unreached.includes(state) ? Number.NaN : value - reference,
    ),
    errors: counts.map((_, state) => (unreached.includes(state) ? Infinity : Math.sqrt(variance(0, state)))),
    overlap: mixture.shared.map((row, state) => row.map((shared) => shared / counts[state])),
    reweight: (reducedPotentials) => reweight(solution, reducedPotentials),
  };
}
