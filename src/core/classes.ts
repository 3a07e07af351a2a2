import type { Chance } from "./chance.js";

/** Hears of one state of a class, and the log of the number of configurations in it. The state is reused. */
export type ClassVisitor<State> = (state: State, logSize: number) => void;

/** Functions of the state that have some symmetry. Every chain maps them to themselves, so is solved there. */
export interface Sector<State> {
  /** About how many states it takes to fix such a function. */
  readonly count: number;
  forEach(visit: ClassVisitor<State>): void;
  /**
   * Rewrites a state as one that `forEach` visits. Returns 1 if the functions have the same value at both, −1
   * if they have opposite values, and 0 if they vanish there.
   */
  fold(state: State): number;
  /** Stands in for the classes' own shuffle, with only as many outcomes as these functions tell apart. */
  shuffle(state: State, chance: Chance): void;
}

export interface Sectors<State> {
  /** Functions that are constant on each class. */
  readonly symmetric: Sector<State>;
  /** Functions kept by the symmetries that fix the ordered start. The slowest of all must be among them. */
  readonly pinned: Sector<State>;
  /** Functions that one reflection negates. The slowest of all must be among these or the symmetric ones. */
  readonly odd?: Sector<State>;
}

/** Some of the classes, or all of them. */
export interface ClassList<State> {
  /** About how many there are. */
  readonly count: number;
  /** Visits each class once. Given a range of energies, it may skip the classes outside it. */
  forEach(visit: ClassVisitor<State>, lowEnergy?: number, highEnergy?: number): void;
}

/**
 * Sets of configurations that the model's symmetries make equivalent. For `mixing`, states are typed arrays,
 * and `count`, `forEach` and `shuffle` are enough: it finds the other states of a class by shuffling.
 */
export interface Classes<State> extends ClassList<State> {
  /** Replaces a state by a uniformly chosen one of its class. */
  shuffle(state: State, chance: Chance): void;
  /** A number that tells states apart. Needed only if equal states can differ, as a cached energy may. */
  key?(state: State): number;
  /** Worth giving where a class holds many states, so that listing them all would be slow. */
  readonly sectors?: Sectors<State>;
  /** Omits classes whose log size is over `depth` below that of the largest in the range of energies asked for. */
  large?(depth: number): ClassList<State>;
}
