import type { Chance } from "./chance.js";

/** Sets of configurations that the model's symmetries make equivalent. */
export interface Classes<State> {
  /** About how many there are. */
  readonly count: number;
  /**
   * Visits one state of each class, with the log of the number of configurations in the class. The state is
   * reused between visits. Given a range of energies, it may skip the classes outside it.
   */
  forEach(visit: (state: State, logSize: number) => void, lowEnergy?: number, highEnergy?: number): void;
  /** Replaces a state by a uniformly chosen one of its class. */
  shuffle(state: State, chance: Chance): void;
}
