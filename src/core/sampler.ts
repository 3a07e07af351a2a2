import type { DrawPool } from "../stats/draw-pool.js";
import type { Check } from "../stats/verdict.js";
import type { Step } from "./chance.js";
import type { Model } from "./model.js";
import type { Random } from "./random.js";
import type { Walkers } from "./walkers.js";
import type { Bands, BandWeight, Boltzmann } from "./weight.js";

/** Takes each chain's draws. A draw's log weight turns the law that was sampled into the target. */
export interface Recorder<State> {
  fromWalker(chain: number, walkers: Walkers<State>, walker: number, logWeight: number): void;
  fromState(chain: number, state: State, logWeight: number): void;
}

/** For draws made while tuning, which nobody keeps. */
export const UNRECORDED: Recorder<unknown> = { fromWalker() {}, fromState() {} };

export interface Work {
  /** Real proposals or density evaluations, of all replicas. */
  updates: number;
  /** Steps of the chain as it is defined, where those differ from updates. */
  steps?: number;
}

/** Advances every chain of a batch by so many draws. How the draws are split over calls must not matter. */
export type Advance<State, Batch> = {
  advance(batch: Batch, draws: number, random: Random, recorder: Recorder<State>): Work;
}["advance"];

/** Learns between rounds of doubling length, from all chains together. Measuring starts after `freeze`. */
export interface Tuner<Tuning, Batch> {
  /** The first round's number of draws. */
  readonly firstRound: number;
  /** The share of a given budget to spend on tuning even if it settles sooner, as a search should. */
  readonly leastShare?: number;
  /** The tuning for a round of so many draws. It may reset counters in the batches. */
  beginRound(tuning: Tuning, batches: Batch[], draws: number): Tuning;
  /** Learns from the round just run, and says whether further rounds would add little. */
  endRound(tuning: Tuning, batches: Batch[]): { tuning: Tuning; settled: boolean };
  freeze(tuning: Tuning, batches: Batch[]): Tuning;
}

export interface SamplerReport {
  checks?: Check[];
  logZ?: { value: number; error: number };
  /** ln of the number of configurations at, or in a bin around, each energy. */
  densityOfStates?: { energies: Float64Array; logCounts: Float64Array; errors?: Float64Array };
  /** The modes of a continuous target that were found, the heaviest first. */
  modes?: { weight: number; error: number; centre: Float64Array }[];
  /** Draws from all temperatures, where those reweight further than the target's own. */
  pool?: DrawPool;
  /** Figures particular to the sampler, for the result. */
  details?: Record<string, unknown>;
}

/** `Tuning` is shared by all chains; a `Batch` holds a few chains. Both are plain data. */
export interface Sampler<State = unknown, Tuning = unknown, Batch = unknown> {
  /** The sampler's own options, with defaults filled in. */
  readonly settings?: SamplerOptions;
  readonly defaultChains: number;
  readonly chainsPerBatch: number;
  /** Given where it is large enough to limit the number of chains. */
  readonly bytesPerChain?: number;
  /** More than 1 where a whole sweep would keep a run from stopping on time. */
  readonly drawsPerSweep?: number;
  /** Draws are independent of the start and of each other: there is nothing to warm up or probe. */
  readonly independent?: boolean;
  /** A chain has an error that it cannot see, so error bars come from the spread between chains. */
  readonly hasMemory?: boolean;
  /** The sampler weighs all phases itself, and its own checks say whether one was missed. */
  readonly weighsPhases?: boolean;
  /** It weighs them by their energy alone, so the run must look for phases that share one. */
  readonly flattensEnergy?: boolean;
  /** No replica is ever hotter than the target, so the run must look for other valleys itself. */
  readonly staysAtTarget?: boolean;
  readonly tuning: Tuning;
  readonly tuner?: Tuner<Tuning, Batch>;

  /** A batch with one chain for each state. */
  start(states: State[], random: Random): Batch;
  /** Builds tables and walkers. The result serves any batch until the tuning changes. */
  prepare(tuning: Tuning): Advance<State, Batch>;
  /** The latest draw of a chain. */
  current(batch: Batch, chain: number): State;
  /** Clears the counters that `report` reads. */
  beginMeasuring?(batch: Batch): void;
  report?(tuning: Tuning, batches: Batch[]): SamplerReport;
}

/** A step that is taken with some probability; otherwise the chain holds. */
export interface Stage<State> {
  probability: number;
  step: Step<State>;
}

/** One step of a frozen chain, as stages taken in order: what exact analysis turns into a matrix. */
export interface FrozenChain<State> {
  stages: Stage<State>[];
  /** The log weight that the chain is meant to give each configuration of an energy. */
  logWeight(energy: number): number;
}

/** The Metropolis updates of a frozen chain in which nothing else changes the band of energy. */
export interface MetropolisPart {
  weight: Boltzmann | BandWeight;
  /** The share of the chain's steps in which they have their turn. Default: all. */
  share?: number;
  /** Default: the model's. */
  bands?: Bands;
}

export type SamplerOptions = Record<string, unknown>;

export interface SamplerDefinition {
  readonly name: string;
  /** The sampler's own options, by name. Each becomes a flag of the command line. */
  readonly options?: Record<string, { type: "number" | "numbers" | "text" | "flag"; description: string }>;
  /** Throws an InputError that says why, if the sampler does not suit the model. */
  create<State>(model: Model<State>, beta: number, options: SamplerOptions): Sampler<State>;
  frozenChain?<State>(model: Model<State>, beta: number, options: SamplerOptions): FrozenChain<State>;
  /** Lets `mixing` bound the gap of far larger models, by summing proposals instead of replaying steps. */
  metropolisPart?(model: Model, beta: number, options: SamplerOptions): MetropolisPart;
  /** The frozen chain is the same at every beta. */
  readonly ignoresBeta?: boolean;
  /** The slowest function of the frozen chain may lie outside a model's own sectors. */
  readonly needsEveryState?: boolean;
  /** What `mixing` answers if there is no frozen chain. */
  readonly whyNotFrozen?: string;
}
