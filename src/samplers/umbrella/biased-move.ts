import type { Chance } from "../../core/chance.js";
import type { Binning, Model } from "../../core/model.js";
import { binOf } from "../../stats/trace.js";
import { type Undoable, undoableUpdates } from "./undoable.js";

/**
 * A short run of Metropolis updates is reversible under the target, so it serves as a proposal that is kept or
 * undone by the change in a potential alone. A model need not know what a move does to an observable.
 */
export class BiasedMove<State> {
  /** Counts the updates made. */
  updates = 0;
  /** So many moves make a sweep, on average. */
  readonly perSweep: number;
  private readonly local: Undoable<State>;
  private readonly column: number;
  private readonly values: Float64Array;

  constructor(
    private readonly model: Model<State>,
    beta: number,
    private readonly bins: Binning,
  ) {
    this.local = undoableUpdates(model, beta);
    this.perSweep = Math.ceil((2 * model.sites) / (this.local.longestRun + 1));
    this.column = model.observables.indexOf(bins.observable);
    this.values = new Float64Array(model.observables.length);
  }

  observed(state: State): number {
    this.model.observe(state, this.values);
    return this.values[this.column];
  }

  binOf(state: State): number {
    return binOf(this.bins, this.observed(state));
  }

  /** Moves a state that is in the given bin, and returns its bin afterwards. */
  take(state: State, bin: number, potential: Float64Array, chance: Chance): number {
    const { local } = this;
    // Short runs get up steep slopes, and runs of both parities keep the chain aperiodic.
    const length = 1 + chance.below(local.longestRun);
    let hasMoved = false;
    local.save(state);
    this.updates += length;
    for (let update = 0; update < length; update++) {
      if (local.update(state, chance)) hasMoved = true;
    }
    if (!hasMoved) return bin;
    const reached = this.binOf(state);
    if (chance.accept(potential[bin] - potential[reached])) return reached;
    local.restore(state);
    return bin;
  }
}
