import type { Sector } from "../../core/classes.js";
import type { Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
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

/** The states of one sector, listed. */
export class SectorSpace<State extends PackedState> implements StateSpace<State> {
  readonly size: number;
  readonly logSizes: Float64Array;
  readonly energies: Float64Array;
  private readonly index: StateIndex<State>;
  private readonly scratch: State;

  constructor(
    private readonly model: Model<State>,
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

  observables(index: number): Record<string, number> {
    const { model } = this;
    const values = new Float64Array(model.observables.length);
    model.observe(this.load(index), values);
    return Object.fromEntries(model.observables.map((name, column) => [name, values[column]]));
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
