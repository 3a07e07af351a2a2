import { InputError } from "../../core/input-error.js";
import { Factor, TRUSTED_RANGE } from "./factor.js";
import { reachable, reversed } from "./graph.js";
import type { Operator } from "./lanczos.js";
import { LogFactor } from "./log-factor.js";
import type { Plan } from "./plan.js";
import type { SparseChain } from "./sparse-chain.js";
import { divide, indexOfLargest, largestMagnitude, scrambled } from "./vectors.js";

/** The operator is exp(logScale) times `apply`, whose norm is near one however slow the chain. */
export interface ScaledOperator {
  apply: Operator;
  logScale: number;
  /** The image of a positive vector, which is a step toward the top eigenvector. */
  start: Float64Array;
}

function requireSureToStop(chain: SparseChain, { frontOf, pivotCounts }: Plan): void {
  const exits = new Uint8Array(chain.size).map((_, state) =>
    frontOf[state] === pivotCounts.length || chain.killing?.[state] ? 1 : 0,
  );
  if (!reachable(reversed(chain), exits).includes(0)) return;
  throw new InputError(
    "no gap can be given: some states are cut off, or are left only at rates below 1e-308, as at a very large beta",
  );
}

/** Logarithms cannot be negative numbers, so the two signs of a vector are solved for apart. */
function greenInLogarithms(factor: LogFactor, logWeights: Float64Array): ScaledOperator {
  const logImage = (vector: Float64Array, sign: number): Float64Array =>
    factor
      .solve(vector.map((value, state) => Math.log(Math.max(sign * value, 0)) - logWeights[state] / 2))
      .map((logValue, state) => logValue + logWeights[state] / 2);
  const logStart = logImage(scrambled(logWeights.length), 1);
  const logScale = logStart[indexOfLargest(logStart)];
  const apply: Operator = (vector) => {
    const [gains, losses] = [logImage(vector, 1), logImage(vector, -1)];
    for (let state = 0; state < vector.length; state++) {
      vector[state] = Math.exp(gains[state] - logScale) - Math.exp(losses[state] - logScale);
    }
  };
  return { apply, logScale, start: logStart.map((logValue) => Math.exp(logValue - logScale)) };
}

/**
 * The inverse of I − P for a reversible chain that is sure to stop, acting on functions times √π, where it is
 * symmetric. Its largest eigenvalues are the chain's slowest, and so come out with relative accuracy.
 */
export function symmetricGreen(chain: SparseChain, logWeights: Float64Array, plan: Plan): ScaledOperator {
  const factor = new Factor(chain, plan);
  // The operator has no negative entries, so the image of a positive vector bounds its norm.
  const start = factor.solve(scrambled(chain.size));
  const scale = largestMagnitude(start);
  if (scale < TRUSTED_RANGE) {
    const apply: Operator = (vector) => divide(factor.solve(vector), scale);
    return { apply, logScale: Math.log(scale), start: divide(start, scale) };
  }
  requireSureToStop(chain, plan);
  return greenInLogarithms(new LogFactor(chain, plan), logWeights);
}
