import type { Model } from "../../core/model.js";
import type { Walkers, WalkersRequest } from "../../core/walkers.js";
import { type Bands, BandWeight, Boltzmann } from "../../core/weight.js";
import { chooseWalkers } from "../mean-field-potts/choose-walkers.js";
import { MeanFieldPotts } from "../mean-field-potts/model.js";
import type { SpinCounts } from "./base.js";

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
    if (request.weights.some(({ beta, bandLogWeights }) => beta === undefined && !bandLogWeights))
      return undefined;
    const weights = request.weights.map(({ beta = 0, bandLogWeights }) =>
      bandLogWeights ? new BandWeight(potts.bands(), bandLogWeights) : new Boltzmann(2 * beta),
    );
    return chooseWalkers(spins, potts, { ...request, weights });
  }
}
