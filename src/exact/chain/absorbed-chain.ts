import { Factor, TRUSTED_RANGE } from "./factor.js";
import { IteratedSolver } from "./iterated-solver.js";
import { LogFactor } from "./log-factor.js";
import { draftPlan, iterationsInstead, type Plan, requireFit } from "./plan.js";
import type { SparseChain } from "./sparse-chain.js";
import { largestMagnitude } from "./vectors.js";

/**
 * A chain that is sure to stop, in an absorbing state or by being killed. Answers are natural logarithms with
 * relative accuracy: by iteration where that is cheaper, else from the fast factors where doubles can hold them,
 * else from the slow ones.
 */
export class AbsorbedChain {
  private readonly plan: Plan;
  private eliminated: { factor: Factor; times: Float64Array } | undefined;
  private logFactor: LogFactor | undefined;

  constructor(
    private readonly chain: SparseChain,
    private readonly absorbing: Uint8Array,
  ) {
    this.plan = draftPlan(chain, { absorbing });
  }

  /** The mean number of steps from each state until the chain stops. */
  logMeanTimes(): Float64Array {
    const times = this.iterating()?.unitSolution ?? this.elimination().times;
    if (largestMagnitude(times) < TRUSTED_RANGE) return times.map(Math.log);
    return this.inLogarithms().solve(new Float64Array(this.chain.size));
  }

  /** The mean sum of `rewards` over the steps until the chain stops. It is zero except where `positive`. */
  logCollected(rewards: Float64Array, positive: Uint8Array): Float64Array {
    const iterated = this.iterating()?.solve(rewards);
    if (iterated) return iterated.map(Math.log);
    const collected = this.elimination().factor.solve(rewards.slice());
    if (this.isTrusted(collected, (state) => positive[state] === 1)) return collected.map(Math.log);
    return this.inLogarithms().solve(rewards.map(Math.log));
  }

  /** The mean number of visits to each state, for a start from which all of them can be reached. */
  logVisits(start: Float64Array): Float64Array {
    const iterated = this.iterating(true)?.solve(start);
    if (iterated) return iterated.map(Math.log);
    const visits = this.elimination().factor.solveTransposed(start.slice());
    if (this.isTrusted(visits, (state) => !this.absorbing[state])) return visits.map(Math.log);
    return this.inLogarithms().solveTransposed(start.map(Math.log));
  }

  private iterating(transposed = false): IteratedSolver | undefined {
    const mostSteps = iterationsInstead(this.chain, this.plan);
    return mostSteps > 0 ? new IteratedSolver(this.chain, this.absorbing, mostSteps, transposed) : undefined;
  }

  private elimination(): { factor: Factor; times: Float64Array } {
    if (this.eliminated) return this.eliminated;
    const factor = new Factor(this.chain, requireFit(this.chain, this.plan));
    this.eliminated = { factor, times: factor.solve(new Float64Array(this.chain.size).fill(1)) };
    return this.eliminated;
  }

  private isTrusted(solution: Float64Array, isPositive: (state: number) => boolean): boolean {
    const longest = Math.max(largestMagnitude(this.elimination().times), 1);
    const least = (longest / TRUSTED_RANGE) * Math.max(largestMagnitude(solution), 1);
    return least < Infinity && solution.every((value, state) => value > least || !isPositive(state));
  }

  private inLogarithms(): LogFactor {
    this.logFactor ??= new LogFactor(this.chain, this.plan);
    return this.logFactor;
  }
}
