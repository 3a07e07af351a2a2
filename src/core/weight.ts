/** A partition of a model's energies into equal bands. Band 0 holds the highest energies. */
export interface Bands {
  readonly count: number;
  /** The most bands that one local move can cross. */
  readonly reach: number;
  of(energy: number): number;
  /** The energy at a position along the bands: band k runs from position k to k + 1. */
  energyAt(position: number): number;
}

/** An unnormalised law that depends on the energy alone. The optional fields let a kernel tabulate it. */
export interface Weight {
  /** ln w(energy + change) − ln w(energy). */
  logRatio(energy: number, change: number): number;
  /** Present if the weight is exp(−beta × energy). */
  readonly beta?: number;
  /** Present if the weight is constant on each of the model's default bands. */
  readonly bandLogWeights?: Float64Array;
}

export class Boltzmann implements Weight {
  constructor(readonly beta: number) {}

  logRatio(_energy: number, change: number): number {
    // A forbidden state stays forbidden at beta = 0.
    return change === Infinity ? -Infinity : -this.beta * change;
  }
}

export class BandWeight implements Weight {
  constructor(
    private readonly bands: Bands,
    readonly bandLogWeights: Float64Array,
  ) {}

  logRatio(energy: number, change: number): number {
    if (change === Infinity) return -Infinity;
    const { bands, bandLogWeights } = this;
    return bandLogWeights[bands.of(energy + change)] - bandLogWeights[bands.of(energy)];
  }
}
