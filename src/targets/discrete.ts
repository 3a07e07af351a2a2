import type { Chance } from "../core/chance.js";
import { InputError } from "../core/input-error.js";
import type { Path, Target } from "../core/path.js";
import { ProposalTally } from "../core/proposal-tally.js";
import type { Random } from "../core/random.js";
import { requireInteger, requireNumber } from "../core/validate.js";
import { StateWalkers, type Walkers, type WalkersRequest } from "../core/walkers.js";
import type { Bands, Weight } from "../core/weight.js";
import { BaseTarget } from "./base-target.js";
import { type DiscreteDefinition, type TargetRandom, targetRandom } from "./definition.js";
import { callGuarded, returnedFault, TargetFault, threwFault, withReplica } from "./fault.js";
import { requireFunction } from "./measures.js";

const MOST_START_TRIES = 10_000;
const PURITY_TRIALS = 20;
const MOST_LEVELS = 1000;

/** A user's state with its energy. A move replaces the fields, and never changes the value in place. */
export interface Labelled {
  value: unknown;
  energy: number;
}

/** One band for each level. A user's move may reach any of them. */
function levelBands({ low, high, step = 1 }: NonNullable<DiscreteDefinition["energyLevels"]>): Bands {
  const count = requireInteger(
    "the number of energyLevels",
    Math.round((high - low) / step) + 1,
    1,
    MOST_LEVELS,
  );
  return {
    count,
    reach: Math.max(count - 1, 1),
    of(energy) {
      const band = Math.round((high - energy) / step);
      if (band >= 0 && band < count) return band;
      throw new TargetFault(`the energy ${energy} lies outside the target's energyLevels`);
    },
    energyAt: (position) => high - step * (position - 0.5),
  };
}

class DiscreteWalkers extends StateWalkers<Labelled> {
  private readonly weights: readonly Weight[];
  private readonly tally?: ProposalTally;

  constructor(
    private readonly target: DiscreteTarget,
    request: WalkersRequest,
  ) {
    super(target, request);
    if (request.rule !== "metropolis")
      throw new InputError(`${request.rule} cannot use a target's own move; try auto`);
    this.weights = request.weights;
    this.tally = request.tally ? new ProposalTally(target.bands?.() as Bands) : undefined;
  }

  sweep(random: Random): number {
    const offered = targetRandom(random);
    this.states.forEach((state, walker) => {
      try {
        this.target.update(state, this.weights[this.assigned[walker]], random, offered, this.tally);
      } catch (error) {
        throw withReplica(error, this.assigned[walker]);
      }
    });
    return this.states.length;
  }

  override unload(proposalCounts?: Float64Array): void {
    if (proposalCounts) this.tally?.moveTo(proposalCounts);
  }
}

/** A user's own kind of state, with an energy and a symmetric move. */
export class DiscreteTarget extends BaseTarget<unknown> implements Target<Labelled> {
  readonly starts = ["initial"];
  readonly logStateCount?: number;
  readonly bands?: () => Bands;

  constructor(
    private readonly definition: DiscreteDefinition,
    name: string,
  ) {
    super(name, [], definition);
    const { energy, move, initial, energyLevels, logStateCount } = definition;
    requireFunction("energy", energy);
    requireFunction("move", move);
    if (initial === undefined)
      throw new InputError("a target with an energy and a move needs an initial state");
    if (logStateCount !== undefined)
      this.logStateCount = requireNumber("logStateCount", logStateCount, 0, Infinity);
    if (energyLevels) {
      const bands = levelBands(energyLevels);
      this.bands = () => bands;
    }
  }

  private energyOf(value: unknown): number {
    const energy = callGuarded("energy", this.definition.energy, value, this.data);
    if (typeof energy === "number" && energy > -Infinity) return energy;
    throw returnedFault("energy", energy, value);
  }

  private proposal(value: unknown, random: TargetRandom): unknown {
    let proposed: unknown;
    try {
      proposed = this.definition.move(value, random, this.data);
    } catch (error) {
      throw threwFault("move", error, value);
    }
    if (proposed === undefined || proposed instanceof Promise) throw returnedFault("move", proposed, value);
    return proposed;
  }

  update(state: Labelled, weight: Weight, chance: Chance, random: TargetRandom, tally?: ProposalTally): void {
    const value = this.proposal(state.value, random);
    const energy = value === null ? Infinity : this.energyOf(value);
    tally?.addProposal(state.energy, energy - state.energy);
    if (!chance.accept(weight.logRatio(state.energy, energy - state.energy))) return;
    state.value = value;
    state.energy = energy;
  }

  /** A move that changed its argument would be accepted every time, and give a wrong law in silence. */
  private requirePureMove(value: unknown, random: TargetRandom): void {
    const copy = structuredClone(value);
    for (let trial = 0; trial < PURITY_TRIALS; trial++) {
      this.proposal(copy, random);
      if (JSON.stringify(copy) === JSON.stringify(value)) continue;
      throw new InputError("the target's move changed the state it was given; it must return a new one");
    }
  }

  start(_phase: string, random: Random): Labelled {
    const { initial } = this.definition;
    const offered = targetRandom(random);
    const isDrawn = typeof initial === "function";
    for (let attempt = 0; attempt < (isDrawn ? MOST_START_TRIES : 1); attempt++) {
      const value = isDrawn ? callGuarded("initial", initial as () => unknown, offered, this.data) : initial;
      const energy = this.energyOf(value);
      if (energy === Infinity) continue;
      this.requirePureMove(value, offered);
      return { value, energy };
    }
    throw new InputError("the target's initial state is forbidden: its energy is infinite");
  }

  energy(state: Labelled): number {
    return state.energy;
  }

  observe(state: Labelled, values: Float64Array): void {
    values[0] = state.energy;
    this.measures.write(state.value, values);
  }

  configuration(state: Labelled): ArrayLike<number> {
    return state.value as ArrayLike<number>;
  }

  describeBest({ value }: Labelled): Record<string, unknown> {
    return { state: value };
  }

  walkers(request: WalkersRequest): Walkers<Labelled> {
    return new DiscreteWalkers(this, request);
  }

  path(): Path<Labelled> {
    return {
      logReferenceMass: this.logStateCount,
      isThermal: true,
      walkers: (weights, capacity) => this.walkers({ rule: "metropolis", weights, capacity }),
    };
  }
}
