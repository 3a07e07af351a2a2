import type { Step } from "./chance.js";
import type { Classes } from "./classes.js";
import type { ClusterRule, ClusterStep } from "./cluster-step.js";
import type { Random } from "./random.js";
import type { Walkers, WalkersRequest } from "./walkers.js";
import type { Bands } from "./weight.js";

/** Plain data from which another thread, or a later run, rebuilds a model. */
export interface Recipe {
  kind: string;
  [parameter: string]: unknown;
}

/** Changes one site to one of its other values. It reports and applies; it never decides. */
export interface SiteMove<State> {
  /** The number of other values that a site can take. */
  readonly alternatives: number;
  /** If present, sites that act alike are pooled in groups of these sizes, and `site` names a group. */
  groupSizes?(state: State): ArrayLike<number>;
  /** Infinity if the result is forbidden. */
  energyChange(state: State, site: number, alternative: number): number;
  apply(state: State, site: number, alternative: number): void;
}

/** Equal bins over one observable, for its histogram. */
export interface Binning {
  observable: string;
  low: number;
  width: number;
  count: number;
}

export interface ExactLaw {
  logZ: number;
  /** The mean of each observable for which it is known. */
  means: Record<string, number>;
  energyVariance: number;
  /** The law of the model's order parameter, where it is known. */
  orderParameter?: { values: Float64Array; probabilities: Float64Array };
}

/** Work that is exact but may be too large to do. */
export interface Costly<Result> {
  /** A rough time on one core. It follows from the size alone, never from a clock. */
  readonly seconds: number;
  /** Throws an InputError if the size is past the limit. */
  compute(beta: number): Result;
}

/** What samplers know of a model. A state is plain data, and opaque to them. */
export interface Model<State = unknown> {
  /** Without a recipe, the model runs on the calling thread only. */
  readonly recipe?: Recipe;
  /** What results record of the model, where the recipe is too bulky. */
  readonly parameters?: Recipe;
  readonly description: string;
  /** The number of updates in a sweep. */
  readonly sites: number;
  /** The names of what `observe` writes. The first is "energy". */
  readonly observables: readonly string[];
  /** Functions of the observables' means, such as a specific heat. They are estimated with error bars too. */
  readonly derived?: Record<string, (means: Record<string, number>, beta: number) => number>;
  readonly orderParameter?: Binning;
  /** ln of the number of allowed configurations, which is log Z at beta = 0. */
  readonly logStateCount?: number;
  /** The exact symmetries that the observables ignore, in words. */
  readonly symmetry?: string;
  /** The phases in which a chain can start, the most disordered first. */
  readonly starts: readonly string[];
  readonly move: SiteMove<State>;
  /** How many plain chains to run by default, and how many of them its walkers should take at once. */
  readonly chains?: { count: number; perBatch: number };

  start(phase: string, random: Random): State;
  /** Cheap: a state caches its energy if need be. */
  energy(state: State): number;
  observe(state: State, values: Float64Array): void;
  /** The value at each site. Where a state is a whole class, a random member of it. */
  configuration(state: State, random: Random): ArrayLike<number>;
  /** If present, results report the lowest-energy state seen, in these terms. */
  describeBest?(state: State): Record<string, unknown>;

  /** So many bands over the range of the energy, or as many as suit flat-histogram sampling. */
  bands?(count?: number): Bands;
  /** One cluster move, for ferromagnets. Such a model has a start named "ordered". */
  clusterStep?(rule: ClusterRule, beta: number): ClusterStep<State>;
  /** The model's own tuned loop, if it has one for this request. */
  walkers?(request: WalkersRequest): Walkers<State> | undefined;
  readonly classes?: Classes<State>;
  readonly exact?: Costly<ExactLaw>;
  /** A step that forgets the state, and draws a new one from the exact law. */
  readonly direct?: Costly<Step<State>>;
}
