import type { Step } from "./chance.js";
import {
  type ClusterRule,
  type ClusterStep,
  isClusterRule,
  requireClusterStep,
  wolffSweep,
} from "./cluster-step.js";
import { InputError } from "./input-error.js";
import { type LocalRule, localStep } from "./local-step.js";
import type { Model } from "./model.js";
import { ProposalTally } from "./proposal-tally.js";
import type { Random } from "./random.js";
import type { Bands, Weight } from "./weight.js";

export interface WalkersRequest {
  /** A cluster rule needs a model with a `clusterStep`, and weights that have a `beta`. */
  rule: LocalRule | ClusterRule;
  /** The weights that a walker can be assigned. */
  weights: readonly Weight[];
  /** The most walkers that will be loaded at once. */
  capacity: number;
  /** Whether to count proposals between the model's default bands. */
  tally?: boolean;
}

/**
 * Independent replicas of a model that make local moves together: the one door to a model's hot loop.
 * Walkers keep nothing from one `load` to the next, so a run is the same however it is cut into slices.
 */
export interface Walkers<State> {
  /** Borrows the states until `unload`, and assigns each the first weight. */
  load(states: State[]): void;
  assign(walker: number, weight: number): void;
  /** Sweeps every walker once, and returns the number of real proposals made. */
  sweep(random: Random): number;
  energy(walker: number): number;
  observe(walker: number, values: Float64Array): void;
  /** The walker's state, to read or copy before the next sweep. */
  state(walker: number): State;
  /** Takes up a state that the caller has put in place of a borrowed one's contents. */
  reload(walker: number): void;
  /** Brings the borrowed states up to date, and adds the proposals since `load` to a tally's counts. */
  unload(proposalCounts?: Float64Array): void;
}

/** Sweeps of one length that accepted every flip of a two-valued site would see states of one parity only. */
export function sweepLength(
  { sites, move }: Pick<Model, "sites" | "move">,
  rule: string,
  random: Random,
): number {
  return rule === "metropolis" && move.alternatives === 1 ? sites + random.below(2) : sites;
}

/** Walkers whose states are current after every sweep. */
export abstract class StateWalkers<State> implements Walkers<State> {
  protected states: State[] = [];
  protected readonly assigned: Int32Array;

  constructor(
    protected readonly model: Model<State>,
    request: WalkersRequest,
  ) {
    this.assigned = new Int32Array(request.capacity);
  }

  abstract sweep(random: Random): number;

  load(states: State[]): void {
    this.states = states;
    this.assigned.fill(0);
  }

  assign(walker: number, weight: number): void {
    this.assigned[walker] = weight;
  }

  energy(walker: number): number {
    return this.model.energy(this.states[walker]);
  }

  observe(walker: number, values: Float64Array): void {
    this.model.observe(this.states[walker], values);
  }

  state(walker: number): State {
    return this.states[walker];
  }

  reload(_walker: number): void {}

  unload(_proposalCounts?: Float64Array): void {}
}

/** Runs the generic move: the fallback for any model, and the reference for every tuned loop. */
export class GenericWalkers<State> extends StateWalkers<State> {
  private readonly steps: Step<State>[];
  private readonly tally?: ProposalTally;
  private readonly rule: string;

  constructor(model: Model<State>, request: WalkersRequest) {
    super(model, request);
    this.tally = request.tally ? new ProposalTally(model.bands?.() as Bands) : undefined;
    this.rule = request.rule;
    const listener = this.tally?.addProposal.bind(this.tally);
    this.steps = request.weights.map((weight) =>
      localStep(model, request.rule as LocalRule, weight, listener),
    );
  }

  sweep(random: Random): number {
    let updates = 0;
    this.states.forEach((state, walker) => {
      const step = this.steps[this.assigned[walker]];
      const length = sweepLength(this.model, this.rule, random);
      for (let update = 0; update < length; update++) step(state, random);
      updates += length;
    });
    return updates;
  }

  override unload(proposalCounts?: Float64Array): void {
    if (proposalCounts) this.tally?.moveTo(proposalCounts);
  }
}

/** Runs a model's cluster steps, each walker at the beta of its weight. */
class ClusterWalkers<State> extends StateWalkers<State> {
  private readonly sweeps: ClusterStep<State>[];

  constructor(model: Model<State>, request: WalkersRequest) {
    super(model, request);
    const rule = request.rule as ClusterRule;
    this.sweeps = request.weights.map(({ beta }) => {
      if (beta === undefined) throw new InputError(`${rule} moves apply only to Boltzmann weights`);
      const step = requireClusterStep(model, rule, beta);
      return rule === "wolff" ? wolffSweep(model, step) : step;
    });
  }

  sweep(random: Random): number {
    return this.states.reduce(
      (sum, state, walker) => sum + this.sweeps[this.assigned[walker]](state, random),
      0,
    );
  }
}

export function walkersFor<State>(model: Model<State>, request: WalkersRequest): Walkers<State> {
  const Fallback = isClusterRule(request.rule) ? ClusterWalkers : GenericWalkers;
  return model.walkers?.(request) ?? new Fallback(model, request);
}
