import type { Model } from "../../core/model.js";
import type { Walkers, WalkersRequest } from "../../core/walkers.js";
import { type Bands, BandWeight, Boltzmann } from "../../core/weight.js";
import { LaneWalkers } from "../mean-field-potts/lane-walkers.js";
import { MeanFieldPotts } from "../mean-field-potts/model.js";
import type { SpinCounts } from "./base.js";

/** The Potts kernel, with the energies and observables of the spins. */
class SpinLanes extends LaneWalkers {
  constructor(
    private readonly spins: Model<SpinCounts>,
    potts: MeanFieldPotts,
    request: WalkersRequest,
  ) {
    super(potts, potts, request);
  }

  override energy(walker: number): number {
    return this.spins.energy(this.state(walker));
  }

  override observe(walker: number, values: Float64Array): void {
    this.spins.observe(this.state(walker), values);
  }
}

/** Curie–Weiss without a field, as mean-field Potts with two colours: its energy is twice that one's, plus N/2. */
export class TwoColours {
  private readonly potts: MeanFieldPotts;

  constructor(private readonly spins: Model<SpinCounts>) {
    this.potts = new MeanFieldPotts(2, spins.sites);
  }

  bands(count: number): Bands {
    const bands = this.potts.bands(count);
    const shift = this.spins.sites / 2;
    return {
      count,
      reach: bands.reach,
      of: (energy) => bands.of((energy - shift) / 2),
      energyAt: (position) => 2 * bands.energyAt(position) + shift,
    };
  }

  walkers(request: WalkersRequest): Walkers<SpinCounts> | undefined {
    const { spins, potts } = this;
    if (!LaneWalkers.suits(potts, request)) return undefined;
    const weights = request.weights.map(({ beta = 0, bandLogWeights }) =>
      bandLogWeights ? new BandWeight(potts.bands(), bandLogWeights) : new Boltzmann(2 * beta),
    );
    return new SpinLanes(spins, potts, { ...request, weights });
  }
}
