import { Factor, TRUSTED_RANGE } from "./factor.js";
import type { Operator } from "./lanczos.js";
import { LogFactor } from "./log-factor.js";
import { planElimination } from "./plan.js";
import type { SparseChain } from "./sparse-chain.js";
import { divide, indexOfLargest, largestMagnitude } from "./vectors.js";

/** The operator is exp(logScale) times `apply`, whose norm is near one however slow the chain. */
export interface ScaledOperator {
  apply: Operator;
  logScale: number;
}

/** Logarithms cannot be negative numbers, so the two signs of a vector are solved for apart. */
function greenInLogarithms(factor: LogFactor, logWeights: Float64Array): ScaledOperator {
  const logImage = (vector: Float64Array, sign: number): Float64Array =>
    factor
      .solve(vector.map((value, state) => Math.log(Math.max(sign * value, 0)) - logWeights[state] / 2))
      .map((logValue, state) => logValue + logWeights[state] / 2);
  const logRowSums = logImage(new Float64Array(logWeights.length).fill(1), 1);
  const logScale = logRowSums[indexOfLargest(logRowSums)];
  const apply: Operator = (vector) => {
    const [gains, losses] = [logImage(vector, 1), logImage(vector, -1)];
    for (let state = 0; state < vector.length; state++) {
      vector[state] = Math.exp(gains[state] - logScale) - Math.exp(losses[state] - logScale);
    }
  };
  return { apply, logScale };
}

/**
 * The inverse of I − P for a reversible chain that is sure to stop, acting on functions times √π, where it is
 * symmetric. Its largest eigenvalues are the chain's slowest, and so come out with relative accuracy.
 */
export function symmetricGreen(
  chain: SparseChain,
  logWeights: Float64Array,
  absorbing?: Uint8Array,
): ScaledOperator {
  const plan = planElimination(chain, { absorbing, symmetric: true });
  const factor = new Factor(chain, plan);
  const largestRowSum = largestMagnitude(factor.solve(new Float64Array(chain.size).fill(1)));
  if (!(largestRowSum < TRUSTED_RANGE)) return greenInLogarithms(new LogFactor(chain, plan), logWeights);
  return {
    apply: (vector) => divide(factor.solve(vector), largestRowSum),
    logScale: Math.log(largestRowSum),
  };
}
