import type { Model } from "../../core/model.js";
import type { Random } from "../../core/random.js";
import { StateWalkers, type WalkersRequest } from "../../core/walkers.js";
import { type Counts, energyOfSquares } from "./counts.js";

/** The largest log weight that leaves room for a sum over all colours. */
const SAFE_LOG_WEIGHT = 600;

/** Heat-bath walkers that read each colour's weight from a table. */
export class GlauberWalkers extends StateWalkers<Counts> {
  static suits({ rule, weights }: WalkersRequest): boolean {
    return rule === "glauber" && weights.every(({ beta }) => beta !== undefined && beta <= SAFE_LOG_WEIGHT);
  }

  /** For each weight: the pull of a colour that so many other sites have. */
  private readonly pulls: Float64Array[];
  private readonly cumulative: Float64Array;

  constructor(model: Model<Counts>, request: WalkersRequest) {
    super(model, request);
    const { sites } = model;
    this.pulls = request.weights.map((weight) =>
      new Float64Array(sites).map((_, count) =>
        Math.exp(weight.logRatio(0, energyOfSquares(2 * count, sites))),
      ),
    );
    this.cumulative = new Float64Array(model.move.alternatives + 1);
  }

  sweep(random: Random): number {
    const { states, cumulative } = this;
    const { sites } = this.model;
    const colours = cumulative.length;
    // Walkers take turns, so that the processor overlaps their updates.
    for (let update = 0; update < sites; update++) {
      for (let walker = 0; walker < states.length; walker++) {
        const counts = states[walker];
        const pull = this.pulls[this.assigned[walker]];
        counts[random.byCount(counts, sites)]--;
        let total = 0;
        for (let colour = 0; colour < colours; colour++) {
          total += pull[counts[colour]];
          cumulative[colour] = total;
        }
        const target = total * random.uniform();
        let chosen = 0;
        for (let colour = 0; colour < colours - 1; colour++) chosen += +(cumulative[colour] <= target);
        counts[chosen]++;
      }
    }
    return states.length * sites;
  }
}
