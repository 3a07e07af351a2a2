import type { Classes } from "../core/classes.js";
import type { Model } from "../core/model.js";
import { copyState, type PackedState } from "../core/packed-state.js";

type Sites<State> = Pick<Model<State>, "sites" | "move" | "energy">;

/**
 * Every configuration as a class of its own, for a small model without a useful symmetry. Each is reached from
 * `origin` by changing sites in ascending order, so no forbidden state may lie on the way to an allowed one.
 */
export class AllStates<State extends PackedState> implements Classes<State> {
  /** The model is not read until the classes are used, so it may still be under construction. */
  constructor(
    private readonly model: Sites<State>,
    private readonly origin: () => State,
  ) {}

  get count(): number {
    return (this.model.move.alternatives + 1) ** this.model.sites;
  }

  forEach(
    visit: (state: State, logSize: number) => void,
    lowEnergy = -Infinity,
    highEnergy = Infinity,
  ): void {
    const { model } = this;
    const { move, sites } = model;
    // A copy for each depth: undoing moves would let rounding pile up in a cached energy.
    const path = [this.origin()];
    const explore = (depth: number, firstSite: number): void => {
      const state = path[depth];
      const energy = model.energy(state);
      if (energy >= lowEnergy && energy <= highEnergy) visit(state, 0);
      path[depth + 1] ??= state.slice() as State;
      for (let site = firstSite; site < sites; site++) {
        for (let alternative = 0; alternative < move.alternatives; alternative++) {
          if (move.energyChange(state, site, alternative) === Infinity) continue;
          copyState(state, 0, path[depth + 1], 0, state.length);
          move.apply(path[depth + 1], site, alternative);
          explore(depth + 1, site + 1);
        }
      }
    };
    explore(0, 0);
  }

  shuffle(): void {}
}
