import { InputError } from "../../core/input-error.js";
import { logAddExp } from "../../core/log-space.js";
import type { Model } from "../../core/model.js";
import type { Advance, FrozenChain, SamplerReport } from "../../core/sampler.js";
import { type Walkers, type WalkersRequest, walkersFor } from "../../core/walkers.js";
import { type Bands, BandWeight } from "../../core/weight.js";
import type { BlockSums } from "../../stats/block-sums.js";
import { LANES, localStage } from "../local.js";
import { requireBands } from "../require-bands.js";
import type { EnergySums } from "./energy-sums.js";
import type { Profile, Range } from "./profile.js";
import { arrives, roundTripsOf, type Shuttle } from "./round-trips.js";

/** Frozen weights on the bands, and the range across which they are flat. */
export interface FlatWeights {
  logWeights: Float64Array;
  range: Range;
}

export interface WalkBatch<State> extends Shuttle {
  states: State[];
  /** For each chain, from when measuring begins: its draws in each band, and ln of the sum of their weights. */
  visits: Float64Array[];
  logTotals: number[];
  /** The sums of all its chains, if the sampler keeps them. */
  energySums?: BlockSums;
}

export function boltzmannPlus(boosts: Float64Array, bands: Bands, beta: number): Float64Array {
  return boosts.map((boost, band) => boost - beta * bands.energyAt(band + 0.5));
}

export function flatWeights(profile: Profile, bands: Bands, beta: number): FlatWeights {
  return { logWeights: boltzmannPlus(profile.boosts(), bands, beta), range: profile.core() };
}

export function energiesOf([first, last]: Range, bands: Bands): [lowest: number, highest: number] {
  return [bands.energyAt(last + 1), bands.energyAt(first)];
}

/** The measuring stage of a flat-histogram sampler: Metropolis under frozen band weights, reweighted. */
export class FlatWalk<State> {
  constructor(
    private readonly model: Model<State>,
    private readonly bands: Bands,
    private readonly beta: number,
  ) {}

  start(states: State[]): WalkBatch<State> {
    const { model, bands } = this;
    const heading = states.map((state) => +(bands.of(model.energy(state)) < bands.count / 2));
    return { states, heading, arrivals: states.map(() => 0), visits: [], logTotals: [] };
  }

  beginMeasuring(batch: WalkBatch<State>): void {
    batch.arrivals.fill(0);
    batch.visits = batch.states.map(() => new Float64Array(this.bands.count));
    batch.logTotals = batch.states.map(() => -Infinity);
  }

  prepare(
    { logWeights, range }: FlatWeights,
    walkersOf = (request: WalkersRequest): Walkers<State> => walkersFor(this.model, request),
    sums?: EnergySums,
  ): Advance<State, WalkBatch<State>> {
    const { bands, beta } = this;
    const weights = [new BandWeight(bands, logWeights)];
    const walkers = walkersOf({ rule: "metropolis", weights, capacity: LANES });
    return (batch, draws, random, recorder) => {
      const { states, visits, logTotals, energySums } = batch;
      let updates = 0;
      walkers.load(states);
      for (let draw = 0; draw < draws; draw++) {
        updates += walkers.sweep(random);
        for (let chain = 0; chain < states.length; chain++) {
          const energy = walkers.energy(chain);
          const band = bands.of(energy);
          const logWeight = -beta * energy - logWeights[band];
          recorder.fromWalker(chain, walkers, chain, logWeight);
          arrives(batch, chain, band, range);
          if (visits.length === 0) continue;
          visits[chain][band]++;
          logTotals[chain] = logAddExp(logTotals[chain], logWeight);
          if (energySums) sums?.add(energySums, band, energy, logWeight);
        }
      }
      walkers.unload();
      return { updates };
    };
  }

  report(
    { range }: FlatWeights,
    batches: WalkBatch<State>[],
  ): Required<Pick<SamplerReport, "checks" | "details">> {
    const { roundTrips, check } = roundTripsOf(batches, "energies");
    return { checks: [check], details: { roundTrips, flatEnergies: energiesOf(range, this.bands) } };
  }
}

/** For exact analysis, the weights that learning aims at: one over the number of configurations in the band. */
function idealWeight(model: Model): { weight: BandWeight; bands: Bands } {
  if (!model.classes) throw new InputError(`the density of states of ${model.description} is not known`);
  const bands = requireBands("a flat histogram", model);
  const logDensity = new Float64Array(bands.count).fill(-Infinity);
  model.classes.forEach((state, logSize) => {
    const band = bands.of(model.energy(state));
    logDensity[band] = logAddExp(logDensity[band], logSize);
  });
  const logWeights = logDensity.map((value) => (value === -Infinity ? 0 : -value));
  return { weight: new BandWeight(bands, logWeights), bands };
}

export const IDEAL_WALK = {
  frozenChain<State>(model: Model<State>): FrozenChain<State> {
    const { weight, bands } = idealWeight(model);
    return {
      stages: [localStage(model, "metropolis", weight)],
      logWeight: (energy) => weight.bandLogWeights[bands.of(energy)],
    };
  },
  metropolisPart: idealWeight,
  ignoresBeta: true,
};
