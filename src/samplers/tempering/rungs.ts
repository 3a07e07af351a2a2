import { Boltzmann, type Weight } from "../../core/weight.js";

/** exp(−beta × max(energy, floor)): Kou, Zhou and Wong's weight, which levels the deepest wells. */
class Truncated implements Weight {
  constructor(
    private readonly slope: number,
    private readonly floor: number,
  ) {}

  logRatio(energy: number, change: number): number {
    return -this.slope * (Math.max(energy + change, this.floor) - Math.max(energy, this.floor));
  }
}

/** A ladder of weights, from the hottest to the target. */
export class Rungs {
  readonly count: number;
  private readonly betas: Float64Array;
  private readonly floors: Float64Array;

  constructor(betas: readonly number[], floors?: readonly number[]) {
    this.count = betas.length;
    this.betas = Float64Array.from(betas);
    this.floors = this.betas.map((_, rung) => floors?.[rung] ?? -Infinity);
  }

  weights(): Weight[] {
    return Array.from(this.betas, (beta, rung) =>
      beta === 0 || this.floors[rung] === -Infinity
        ? new Boltzmann(beta)
        : new Truncated(beta, this.floors[rung]),
    );
  }

  /** At beta = 0 even an infinite energy has weight 1: a prior does not know where the likelihood vanishes. */
  logWeight(rung: number, energy: number): number {
    const beta = this.betas[rung];
    return beta === 0 ? 0 : -beta * Math.max(energy, this.floors[rung]);
  }

  /** How much more one rung weighs an energy than another does. */
  logPreference(rung: number, other: number, energy: number): number {
    return this.logWeight(rung, energy) - this.logWeight(other, energy);
  }

  /** The log ratio for a rung to give up its energy and take another rung's: in a swap, or in an equi-energy jump. */
  exchangeLogRatio(rung: number, energy: number, other: number, otherEnergy: number): number {
    return this.logPreference(rung, other, otherEnergy) - this.logPreference(rung, other, energy);
  }
}

/** Ring k holds the energies above k of the ascending edges. */
export function ringOf(edges: readonly number[], energy: number): number {
  let ring = 0;
  while (ring < edges.length && energy > edges[ring]) ring++;
  return ring;
}
