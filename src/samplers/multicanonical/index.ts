import { InputError } from "../../core/input-error.js";
import { logAddExp } from "../../core/log-space.js";
import type { Model } from "../../core/model.js";
import type { Advance, FrozenChain, Sampler, SamplerDefinition, SamplerReport } from "../../core/sampler.js";
import { withCommas } from "../../core/validate.js";
import { walkersFor } from "../../core/walkers.js";
import { type Bands, BandWeight } from "../../core/weight.js";
import type { Check } from "../../stats/verdict.js";
import { LANES, localStage } from "../local.js";
import { requireBands } from "../require-bands.js";
import { type BandTuning, ShuttleTuner, type TallyingBatch } from "./tuner.js";

const LEAST_ROUND_TRIPS = 20;

interface Batch<State> extends TallyingBatch {
  states: State[];
  /** The end of the range, 0 or 1, that each chain is to reach next. */
  heading: number[];
  sweepsOnLeg: number[];
  /** Arrivals at an end. A chain's first is not a crossing: it did not come from the other. */
  arrivals: number[];
}

/** Learns weights that flatten the energy over the range that the target needs, freezes them, and reweights. */
class Multicanonical<State> implements Sampler<State, BandTuning, Batch<State>> {
  readonly defaultChains = 2 * LANES;
  readonly chainsPerBatch = LANES;
  readonly weighsPhases = true;
  readonly tuner: ShuttleTuner;
  readonly tuning: BandTuning;
  private readonly bands: Bands;

  constructor(
    private readonly model: Model<State>,
    private readonly beta: number,
  ) {
    this.bands = requireBands("multicanonical", model);
    this.tuner = new ShuttleTuner(this.bands, model.sites, beta);
    this.tuning = this.tuner.initial();
  }

  start(states: State[]): Batch<State> {
    const heading = states.map((state) =>
      this.bands.of(this.model.energy(state)) < this.bands.count / 2 ? 1 : 0,
    );
    return { states, heading, sweepsOnLeg: states.map(() => 0), arrivals: states.map(() => 0) };
  }

  current(batch: Batch<State>, chain: number): State {
    return batch.states[chain];
  }

  prepare({ logWeights, range, patience, proposalCounts }: BandTuning): Advance<State, Batch<State>> {
    const { bands, beta } = this;
    const isLearning = proposalCounts !== undefined;
    const weights = logWeights.map((table) => new BandWeight(bands, table));
    const walkers = walkersFor(this.model, {
      rule: "metropolis",
      weights,
      capacity: LANES,
      tally: isLearning,
    });

    return (batch, draws, random, recorder) => {
      const { states, heading, sweepsOnLeg, arrivals } = batch;
      const tableOf = (chain: number): number => (isLearning ? heading[chain] : 0);
      let updates = 0;
      walkers.load(states);
      for (let draw = 0; draw < draws; draw++) {
        for (let chain = 0; chain < states.length; chain++) walkers.assign(chain, tableOf(chain));
        updates += walkers.sweep(random);
        for (let chain = 0; chain < states.length; chain++) {
          const energy = walkers.energy(chain);
          const band = bands.of(energy);
          recorder.fromWalker(chain, walkers, chain, -beta * energy - logWeights[tableOf(chain)][band]);

          const hasArrived = heading[chain] === 0 ? band <= range[0] : band >= range[1];
          if (hasArrived) arrivals[chain]++;
          if (hasArrived || ++sweepsOnLeg[chain] >= patience) {
            heading[chain] = 1 - heading[chain];
            sweepsOnLeg[chain] = 0;
          }
        }
      }
      walkers.unload(batch.proposalCounts);
      return { updates };
    };
  }

  beginMeasuring(batch: Batch<State>): void {
    batch.arrivals.fill(0);
  }

  report({ range, settled }: BandTuning, batches: Batch<State>[]): SamplerReport {
    const arrivals = batches.flatMap((batch) => batch.arrivals);
    const roundTrips = Math.floor(arrivals.reduce((sum, count) => sum + Math.max(count - 1, 0), 0) / 2);
    const trips = `${withCommas(roundTrips)} round trips across the energies that matter`;
    const checks: Check[] = [
      settled
        ? { status: "mixed", finding: "the weights settled" }
        : { status: "undecided", finding: "the weights had not settled when tuning had to stop" },
      roundTrips >= LEAST_ROUND_TRIPS
        ? { status: "mixed", finding: trips }
        : { status: "undecided", finding: `only ${trips}` },
    ];
    const flatEnergies = [this.bands.energyAt(range[1] + 1), this.bands.energyAt(range[0])];
    return { checks, details: { roundTrips, flatEnergies } };
  }
}

/** For exact analysis, the weights that learning aims at: one over the number of configurations in the band. */
function idealChain<State>(model: Model<State>): FrozenChain<State> {
  if (!model.classes) throw new InputError(`the density of states of ${model.description} is not known`);
  const bands = requireBands("multicanonical", model);
  const logDensity = new Float64Array(bands.count).fill(-Infinity);
  model.classes.forEach((state, logSize) => {
    const band = bands.of(model.energy(state));
    logDensity[band] = logAddExp(logDensity[band], logSize);
  });
  const logWeights = logDensity.map((value) => (value === -Infinity ? 0 : -value));
  return {
    stages: [localStage(model, "metropolis", new BandWeight(bands, logWeights))],
    logWeight: (energy) => logWeights[bands.of(energy)],
  };
}

export const multicanonical: SamplerDefinition = {
  name: "multicanonical",
  create: (model, beta) => new Multicanonical(model, beta),
  frozenChain: idealChain,
};
