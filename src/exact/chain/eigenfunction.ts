import { Factor, TRUSTED_RANGE } from "./factor.js";
import { LogFactor } from "./log-factor.js";
import { type Plan, requireFit } from "./plan.js";
import type { SparseChain } from "./sparse-chain.js";
import { divide, dot, indexOfLargest, largestMagnitude } from "./vectors.js";

/** Entries of a unit Lanczos vector below this may be noise, which dividing by √π would magnify. */
const NOISE = 1e-7;
const SMOOTHING_ROUNDS = 4;

/** exp(logMagnitudes), scaled so that the largest is one. */
function relativeSizes(logMagnitudes: Float64Array): Float64Array {
  const largest = logMagnitudes[indexOfLargest(logMagnitudes)];
  return logMagnitudes.map((logMagnitude) => Math.exp(logMagnitude - largest));
}

/** Solves (I − P) x = values up to a positive factor. */
function greenSolver(chain: SparseChain, grounded: Plan): (values: Float64Array) => Float64Array {
  const plan = requireFit(chain, { ...grounded, symmetric: false });
  const factor = new Factor(chain, plan);
  const longestTime = largestMagnitude(factor.solve(new Float64Array(chain.size).fill(1)));
  if (longestTime < TRUSTED_RANGE) return (values) => factor.solve(values);
  const logFactor = new LogFactor(chain, plan);
  return (values) => {
    const logParts = new Float64Array(2 * chain.size);
    logParts.set(logFactor.solve(values.map((value) => Math.log(Math.max(value, 0)))));
    logParts.set(logFactor.solve(values.map((value) => Math.log(Math.max(-value, 0)))), chain.size);
    const parts = relativeSizes(logParts);
    return values.map((_, state) => parts[state] - parts[chain.size + state]);
  };
}

/**
 * Turns an eigenvector of the symmetrised chain into a function of the state. It says nothing about very light
 * states, such as those on a barrier, so inverse iteration on the chain itself fills them in from the rest.
 */
export function eigenfunction(
  chain: SparseChain,
  logLaw: Float64Array,
  grounded: Plan,
  symmetrised: Float64Array,
): Float64Array {
  const solve = greenSolver(chain, grounded);
  const law = logLaw.map(Math.exp);
  const centred = (values: Float64Array): Float64Array => {
    const mean = dot(values, law);
    const shifted = values.map((value) => value - mean);
    return divide(shifted, largestMagnitude(shifted));
  };
  const logMagnitudes = symmetrised.map((value, state) =>
    Math.abs(value) > NOISE ? Math.log(Math.abs(value)) - logLaw[state] / 2 : -Infinity,
  );
  let values = centred(
    relativeSizes(logMagnitudes).map((size, state) => size * Math.sign(symmetrised[state])),
  );
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) values = centred(solve(values));
  return values;
}
