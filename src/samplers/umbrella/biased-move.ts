import type { Chance } from "../../core/chance.js";
import { metropolisUpdate } from "../../core/local-step.js";
import type { Binning, Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
import { Boltzmann } from "../../core/weight.js";
import { binOf } from "../../stats/trace.js";

const SHORT_RUN = 8;
/** An update costs about as much as saving this many bytes of a state. */
const BYTES_PER_UPDATE = 64;

/**
 * A short run of Metropolis updates is reversible under the target, so it serves as a proposal that is kept or
 * undone by the change in a potential alone. A model need not know what a move does to an observable.
 */
export class BiasedMove<State extends PackedState> {
  /** Counts the updates made. */
  updates = 0;
  /** So many moves make a sweep, on average. */
  readonly perSweep: number;
  private readonly longestRun: number;
  private readonly target: Boltzmann;
  private readonly column: number;
  private readonly values: Float64Array;

  /** `saved` is a spare state, for undoing. */
  constructor(
    private readonly model: Model<State>,
    beta: number,
    private readonly bins: Binning,
    private readonly saved: State,
  ) {
    const longest = Math.max(SHORT_RUN, Math.ceil(saved.byteLength / BYTES_PER_UPDATE));
    this.longestRun = Math.min(longest, model.sites + 1);
    this.perSweep = Math.ceil((2 * model.sites) / (this.longestRun + 1));
    this.target = new Boltzmann(beta);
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
    // Short runs get up steep slopes, and runs of both parities keep the chain aperiodic.
    const length = 1 + chance.below(this.longestRun);
    let hasMoved = false;
    this.saved.set(state);
    this.updates += length;
    for (let update = 0; update < length; update++) {
      if (metropolisUpdate(this.model, this.target, state, chance)) hasMoved = true;
    }
    if (!hasMoved) return bin;
    const reached = this.binOf(state);
    if (chance.accept(potential[bin] - potential[reached])) return reached;
    state.set(this.saved);
    return bin;
  }
}
