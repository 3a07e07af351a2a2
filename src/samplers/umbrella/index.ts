import { significant } from "../../core/digits.js";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import { isTarget } from "../../core/path.js";
import type { Random } from "../../core/random.js";
import type {
  Advance,
  Sampler,
  SamplerDefinition,
  SamplerOptions,
  SamplerReport,
} from "../../core/sampler.js";
import type { Check } from "../../stats/verdict.js";
import type { Range } from "../multicanonical/profile.js";
import { arrives, roundTripsOf, settlingCheck } from "../multicanonical/round-trips.js";
import { BiasedMove } from "./biased-move.js";
import { OPTIONS, type UmbrellaOptions, umbrellaOptions } from "./options.js";
import { type Batch, PullingTuner, profileOf, type Tuning } from "./tuner.js";
import { Potentials } from "./windows.js";

/** The share of its stay in a window that a chain is given to arrive there. */
const ARRIVING = 0.25;
const LEAST_OVERLAP = 0.03;

/** Sweeps one chain, and returns the log weight of the draw. */
type Sweep<State> = (batch: Batch<State>, chain: number, random: Random) => number;

function overlapCheck(leastOverlap: number): Check {
  const finding = `neighbouring windows overlap by at least ${significant(leastOverlap, 2)}`;
  if (leastOverlap >= LEAST_OVERLAP) return { status: "mixed", finding };
  return { status: "undecided", finding: "some neighbouring windows hardly overlap" };
}

/**
 * Learns the free energies of windows by MBAR. Measuring then samples the mixture of all windows, whose weight
 * is known exactly whatever those free energies are: an error in them costs time, but adds no bias.
 */
class Umbrella<State> implements Sampler<State, Tuning, Batch<State>> {
  readonly defaultChains = 8;
  readonly chainsPerBatch = 2;
  readonly settings: UmbrellaOptions;
  readonly weighsPhases: boolean;
  readonly tuning: Tuning;
  readonly tuner?: PullingTuner<State>;

  constructor(
    private readonly model: Model<State>,
    private readonly beta: number,
    options: SamplerOptions,
  ) {
    this.settings = umbrellaOptions(model, options);
    // Windows that were placed by hand need not reach every phase.
    this.weighsPhases = !this.settings.centres;
    const tuner = new PullingTuner<State>(this.settings, (state) => observer.observed(state));
    this.tuning = tuner.initial();
    const observer = this.moveIn(this.potentialsOf(this.tuning));
    if (isTarget(model) && !this.settings.centres) {
      throw new InputError("umbrella needs centres for a user's target, which has no known phases to span");
    }
    this.tuner = this.tuning.stage === "frozen" ? undefined : tuner;
  }

  private potentialsOf({ windows }: Tuning): Potentials {
    return new Potentials(this.settings.observable, windows);
  }

  private moveIn({ bins }: Potentials): BiasedMove<State> {
    return new BiasedMove(this.model, this.beta, bins);
  }

  start(states: State[]): Batch<State> {
    const [heading, arrivals] = [states.map(() => 0), states.map(() => 0)];
    return { states, heading, arrivals, sweepsInRound: 0, pilotValues: [], histograms: [] };
  }

  current(batch: Batch<State>, chain: number): State {
    return batch.states[chain];
  }

  /** A round takes each chain through all the windows once, from the end that it is nearer to. */
  private pullingSweep(
    { stage, sweeps }: Tuning,
    { ofWindow }: Potentials,
    move: BiasedMove<State>,
  ): Sweep<State> {
    const windowsPerMove = ofWindow.length / (sweeps * move.perSweep);
    return ({ states, heading, histograms, pilotValues, sweepsInRound }, chain, random) => {
      let bin = move.binOf(states[chain]);
      for (let taken = 0; taken < move.perSweep; taken++) {
        const progress = (sweepsInRound * move.perSweep + taken + 0.5) * windowsPerMove;
        const passed = Math.floor(progress);
        const window = heading[chain] === 1 ? passed : ofWindow.length - 1 - passed;
        bin = move.take(states[chain], bin, ofWindow[window], random);
        if (progress - passed >= ARRIVING) histograms[window][bin]++;
      }
      if (stage === "pilot") pilotValues[chain].push(move.observed(states[chain]));
      return 0;
    };
  }

  private frozenSweep(tuning: Tuning, potentials: Potentials, move: BiasedMove<State>): Sweep<State> {
    const profile = profileOf(tuning);
    const potential = potentials.mixture(profile.boosts());
    const range = profile.core().map((window) => potentials.binOf(tuning.windows.centres[window])) as Range;
    return (batch, chain, random) => {
      const state = batch.states[chain];
      let bin = move.binOf(state);
      for (let taken = 0; taken < move.perSweep; taken++) bin = move.take(state, bin, potential, random);
      arrives(batch, chain, bin, range);
      return potential[bin];
    };
  }

  prepare(tuning: Tuning): Advance<State, Batch<State>> {
    const potentials = this.potentialsOf(tuning);
    const move = this.moveIn(potentials);
    const sweep =
      tuning.stage === "frozen"
        ? this.frozenSweep(tuning, potentials, move)
        : this.pullingSweep(tuning, potentials, move);
    return (batch, draws, random, recorder) => {
      move.updates = 0;
      for (let draw = 0; draw < draws; draw++, batch.sweepsInRound++) {
        for (let chain = 0; chain < batch.states.length; chain++) {
          const logWeight = sweep(batch, chain, random);
          recorder.fromState(chain, batch.states[chain], logWeight);
        }
      }
      return { updates: move.updates };
    };
  }

  beginMeasuring(batch: Batch<State>): void {
    batch.arrivals.fill(0);
  }

  report({ windows, freeEnergies, leastOverlap, settled }: Tuning, batches: Batch<State>[]): SamplerReport {
    const { roundTrips, check } = roundTripsOf(batches, "windows");
    const checks = [
      ...(this.tuner ? [settlingCheck(settled, "free energies")] : []),
      // Round trips prove what the overlap only predicts, and it stays as tuning left it however long the run.
      ...(leastOverlap === undefined || check.status === "mixed" ? [] : [overlapCheck(leastOverlap)]),
      check,
    ];
    return { checks, details: { roundTrips, leastOverlap, ...windows, freeEnergies } };
  }
}

export const umbrella: SamplerDefinition = {
  name: "umbrella",
  whyNotFrozen: "its windows are learned in the run, and each is a chain of its own",
  options: OPTIONS,
  create: (model, beta, options) => new Umbrella(model, beta, options),
};
