import type { Sector } from "../../core/classes.js";
import type { Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
import type { Stage } from "../../core/sampler.js";
import { orderedStart } from "./sectors.js";
import { StateIndex } from "./state-index.js";

/** All that it takes to write down a chain's matrix: states of any kind, each with an index. */
export interface StateSpace<State> {
  readonly size: number;
  /** A copy of a state for a step to change. It is reused by the next call. */
  load(index: number): State;
  /** The state's index plus one, negated where functions take the opposite value; 0 where they vanish. */
  locate(state: State): number;
}

/** Each state of the chain is a `Whole`: one state of the model, or one for each replica. */
export interface ListedSpace<State, Whole = PackedState> extends StateSpace<Whole> {
  /** ln of the number of configurations that each stands for. */
  readonly logSizes: Float64Array;
  /** The model's state at the target temperature. It is reused by the next call. */
  targetState(index: number): State;
  /** The index at which every replica has this state. */
  startAt(state: State): number;
}

export interface ListedChain<State, Whole = PackedState> {
  space: ListedSpace<State, Whole>;
  stages: Stage<Whole>[];
  /** Of the law that the chain is meant to keep. */
  logWeights: Float64Array;
}

export function observablesOf<State>(model: Model<State>, state: State): Record<string, number> {
  const values = new Float64Array(model.observables.length);
  model.observe(state, values);
  return Object.fromEntries(model.observables.map((name, column) => [name, values[column]]));
}

/** The states of one sector, listed. */
export class SectorSpace<State extends PackedState> implements ListedSpace<State, State> {
  readonly size: number;
  readonly logSizes: Float64Array;
  readonly energies: Float64Array;
  private readonly index: StateIndex<State>;
  private readonly scratch: State;

  constructor(
    model: Model<State>,
    private readonly sector: Sector<State>,
  ) {
    const logSizes: number[] = [];
    const energies: number[] = [];
    this.scratch = orderedStart(model);
    this.index = new StateIndex(this.scratch, model.classes?.key?.bind(model.classes));
    sector.forEach((state, logSize) => {
      this.index.add(state);
      logSizes.push(logSize);
      energies.push(model.energy(state));
    });
    this.size = this.index.size;
    this.logSizes = new Float64Array(logSizes);
    this.energies = new Float64Array(energies);
  }

  load(index: number): State {
    return this.index.read(index, this.scratch);
  }

  targetState(index: number): State {
    return this.load(index);
  }

  startAt(state: State): number {
    return this.locate(state) - 1;
  }

  locate(state: State): number {
    const sign = this.sector.fold(state);
    if (sign === 0) return 0;
    const index = this.index.find(state);
    if (index < 0)
      throw new RangeError(`a step reached [${state.join()}], which the model's classes do not list`);
    return sign * (index + 1);
  }
}
