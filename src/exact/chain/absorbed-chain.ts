import { Factor, TRUSTED_RANGE } from "./factor.js";
import { LogFactor } from "./log-factor.js";
import { type Plan, planElimination } from "./plan.js";
import type { SparseChain } from "./sparse-chain.js";
import { largestMagnitude } from "./vectors.js";

/**
 * A chain that is sure to stop, in an absorbing state or by being killed. Answers are natural logarithms with
 * full relative accuracy: from the fast factors where doubles can hold them, else from the slow ones.
 */
export class AbsorbedChain {
  private readonly plan: Plan;
  private readonly factor: Factor;
  private readonly times: Float64Array;
  private logFactor: LogFactor | undefined;

  constructor(
    private readonly chain: SparseChain,
    private readonly absorbing: Uint8Array,
  ) {
    this.plan = planElimination(chain, { absorbing });
    this.factor = new Factor(chain, this.plan);
    this.times = this.factor.solve(new Float64Array(chain.size).fill(1));
  }

  /** The mean number of steps from each state until the chain stops. */
  logMeanTimes(): Float64Array {
    if (largestMagnitude(this.times) < TRUSTED_RANGE) return this.times.map(Math.log);
    return this.inLogarithms().solve(new Float64Array(this.chain.size));
  }

  /** The mean sum of `rewards` over the steps until the chain stops. It is zero except where `positive`. */
  logCollected(rewards: Float64Array, positive: Uint8Array): Float64Array {
    const collected = this.factor.solve(rewards.slice());
    if (this.isTrusted(collected, (state) => positive[state] === 1)) return collected.map(Math.log);
    return this.inLogarithms().solve(rewards.map(Math.log));
  }

  /** The mean number of visits to each state, for a start from which all of them can be reached. */
  logVisits(start: Float64Array): Float64Array {
    const visits = this.factor.solveTransposed(start.slice());
    if (this.isTrusted(visits, (state) => !this.absorbing[state])) return visits.map(Math.log);
    return this.inLogarithms().solveTransposed(start.map(Math.log));
  }

  private isTrusted(solution: Float64Array, isPositive: (state: number) => boolean): boolean {
    const longest = Math.max(largestMagnitude(this.times), 1);
    const least = (longest / TRUSTED_RANGE) * Math.max(largestMagnitude(solution), 1);
    return least < Infinity && solution.every((value, state) => value > least || !isPositive(state));
  }

  private inLogarithms(): LogFactor {
    this.logFactor ??= new LogFactor(this.chain, this.plan);
    return this.logFactor;
  }
}
