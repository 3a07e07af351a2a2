import type { Chance, Step } from "../../core/chance.js";
import { InputError } from "../../core/input-error.js";
import { logFactorials } from "../../core/log-space.js";
import type { Model } from "../../core/model.js";
import { isTarget, type Path } from "../../core/path.js";
import type { Random } from "../../core/random.js";
import { assignState } from "../../core/state-pool.js";
import { StateWalkers } from "../../core/walkers.js";
import type { Weight } from "../../core/weight.js";

/**
 * Bhatnagar and Randall's entropy dampening. The reference is uniform on counts instead of configurations, and a
 * rung weighs each set of counts by its target mass to the power of the rung's share of beta.
 */
export class DampenedPath<State> implements Path<State> {
  readonly isThermal = false;
  readonly logReferenceMass?: number;
  private readonly logFactorial: Float64Array;
  private readonly countsOf: (state: State) => ArrayLike<number>;

  constructor(
    private readonly model: Model<State>,
    private readonly beta: number,
  ) {
    const groupSizes = isTarget(model) ? undefined : model.move.groupSizes;
    if (!groupSizes)
      throw new InputError(`dampening needs a mean-field model, which ${model.description} is not`);
    if (beta === 0) throw new InputError("dampening needs a beta above 0");
    const { sites, move } = model;
    const dividers = move.alternatives;
    this.countsOf = groupSizes.bind(move);
    this.logFactorial = logFactorials(sites + dividers);
    this.logReferenceMass =
      this.logFactorial[sites + dividers] - this.logFactorial[sites] - this.logFactorial[dividers];
  }

  /** ln of the number of configurations that have the state's counts. */
  entropy(state: State): number {
    const counts = this.countsOf(state);
    let entropy = this.logFactorial[this.model.sites];
    for (let group = 0; group < counts.length; group++) entropy -= this.logFactorial[counts[group]];
    return entropy;
  }

  energy(state: State): number {
    return this.model.energy(state) - this.entropy(state) / this.beta;
  }

  /** One Metropolis update under a rung's weight. */
  step(weight: Weight): Step<State> {
    const { move, sites } = this.model;
    let proposed: State | undefined;
    return (state: State, chance: Chance) => {
      proposed ??= structuredClone(state);
      assignState(proposed, state);
      move.apply(proposed, chance.byCount(this.countsOf(state), sites), chance.below(move.alternatives));
      const energy = this.energy(state);
      const logRatio =
        this.entropy(state) -
        this.entropy(proposed) +
        weight.logRatio(energy, this.energy(proposed) - energy);
      if (chance.accept(logRatio)) assignState(state, proposed);
    };
  }

  walkers(weights: readonly Weight[], capacity: number): StateWalkers<State> {
    return new DampenedWalkers(this.model, this, weights, capacity);
  }
}

class DampenedWalkers<State> extends StateWalkers<State> {
  private readonly steps: Step<State>[];

  constructor(
    model: Model<State>,
    private readonly path: DampenedPath<State>,
    weights: readonly Weight[],
    capacity: number,
  ) {
    super(model, { rule: "metropolis", weights, capacity });
    this.steps = weights.map((weight) => path.step(weight));
  }

  override energy(walker: number): number {
    return this.path.energy(this.states[walker]);
  }

  sweep(random: Random): number {
    const { sites } = this.model;
    this.states.forEach((state, walker) => {
      for (let update = 0; update < sites; update++) this.steps[this.assigned[walker]](state, random);
    });
    return sites * this.states.length;
  }
}
