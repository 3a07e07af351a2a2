import type { Model } from "../../core/model.js";
import type {
  Advance,
  Sampler,
  SamplerDefinition,
  SamplerOptions,
  SamplerReport,
} from "../../core/sampler.js";
import { walkersFor } from "../../core/walkers.js";
import { type Bands, BandWeight } from "../../core/weight.js";
import type { Check } from "../../stats/verdict.js";
import { LANES } from "../local.js";
import { requireBands } from "../require-bands.js";
import { scaleOf } from "./density.js";
import { FlatWalk, IDEAL_WALK, type WalkBatch } from "./flat-walk.js";
import { hasSlowModes, Pace } from "./pace.js";
import type { Range } from "./profile.js";
import { requireNumbers } from "./require-numbers.js";
import { reweightedDensity } from "./reweighted-density.js";
import { arrives, settlingCheck } from "./round-trips.js";
import { type BandTuning, ShuttleTuner, type TallyingBatch } from "./tuner.js";

/** A leg is meant to take this share of the time after which a chain turns back. */
const ON_SCHEDULE = 0.8;

/** Then no phase can have been given up, however rough the weights are. */
const COMPLETE: Check = {
  status: "mixed",
  finding: "the chains covered every energy from the hottest to the lowest seen",
};

interface Batch<State> extends WalkBatch<State>, TallyingBatch {
  states: State[];
}

/** Learns weights that flatten the energy over the range that the target needs, freezes them, and reweights. */
class Multicanonical<State> implements Sampler<State, BandTuning, Batch<State>> {
  readonly defaultChains: number;
  readonly chainsPerBatch: number;
  readonly weighsPhases = true;
  readonly settings: { energies?: number[] } = {};
  readonly tuner: ShuttleTuner;
  readonly tuning: BandTuning;
  private readonly bands: Bands;
  private readonly walk: FlatWalk<State>;

  constructor(
    private readonly model: Model<State>,
    private readonly beta: number,
    { energies }: SamplerOptions,
  ) {
    const bands = requireBands("multicanonical", model);
    if (energies !== undefined) this.settings.energies = requireNumbers("energies", energies, 2, 2);
    const wanted = this.settings.energies
      ?.map((energy) => Math.max(Math.min(bands.of(energy), bands.count - 1), 0))
      .sort((first, second) => first - second);
    // Each chain must make many round trips of its own, so where those are long, few chains are done sooner.
    this.defaultChains = hasSlowModes(model) ? 4 : 2 * LANES;
    this.chainsPerBatch = hasSlowModes(model) ? 1 : LANES;
    this.bands = bands;
    this.walk = new FlatWalk(model, bands, beta);
    this.tuner = new ShuttleTuner(bands, model, beta, wanted as Range | undefined);
    this.tuning = this.tuner.initial();
  }

  start(states: State[]): Batch<State> {
    return { ...this.walk.start(states), sweepsOnLeg: states.map(() => 0) };
  }

  current(batch: Batch<State>, chain: number): State {
    return batch.states[chain];
  }

  prepare(tuning: BandTuning): Advance<State, Batch<State>> {
    const { logWeights, range, proposalCounts } = tuning;
    return proposalCounts
      ? this.learningAdvance(tuning)
      : this.walk.prepare({ logWeights: logWeights[0], range });
  }

  /** Each chain runs under the weights that lead to the end that it is heading for. */
  private learningAdvance({ logWeights, range, patience }: BandTuning): Advance<State, Batch<State>> {
    const { bands } = this;
    const weights = logWeights.map((table) => new BandWeight(bands, table));
    const pace = new Pace(range, weights.length / 2, this.model.sites, bands.reach);
    const walkers = walkersFor(this.model, {
      rule: "metropolis",
      weights,
      capacity: this.chainsPerBatch,
      tally: true,
    });

    return (batch, draws, random, recorder) => {
      const { states, heading, sweepsOnLeg } = batch;
      let updates = 0;
      walkers.load(states);
      for (let draw = 0; draw < draws; draw++) {
        for (let chain = 0; chain < states.length; chain++) {
          const band = bands.of(walkers.energy(chain));
          const progress = sweepsOnLeg[chain] / (ON_SCHEDULE * patience);
          walkers.assign(chain, pace.tableFor(heading[chain], band, progress));
        }
        updates += walkers.sweep(random);
        for (let chain = 0; chain < states.length; chain++) {
          recorder.fromWalker(chain, walkers, chain, 0);
          const hasArrived = arrives(batch, chain, bands.of(walkers.energy(chain)), range);
          if (!hasArrived && ++sweepsOnLeg[chain] < patience) continue;
          if (!hasArrived) heading[chain] = 1 - heading[chain];
          sweepsOnLeg[chain] = 0;
        }
      }
      walkers.unload(batch.proposalCounts);
      return { updates };
    };
  }

  beginMeasuring(batch: Batch<State>): void {
    this.walk.beginMeasuring(batch);
  }

  report(
    { range, settled, logMass, logWeights: [logWeights] }: BandTuning,
    batches: Batch<State>[],
  ): SamplerReport {
    const { model, bands, beta } = this;
    const { checks, details } = this.walk.report({ logWeights, range }, batches);
    const surveyed = logMass.map((value, band) => value + beta * bands.energyAt(band + 0.5));
    const { isAbsolute, isComplete, ...estimates } = reweightedDensity(
      { logWeights, surveyed, batches },
      bands,
      scaleOf(model, bands),
    );
    return {
      checks: [isComplete && !settled ? COMPLETE : settlingCheck(settled, "weights"), ...checks],
      ...estimates,
      details: { ...details, densityIsAbsolute: isAbsolute },
    };
  }
}

export const multicanonical: SamplerDefinition = {
  name: "multicanonical",
  options: {
    energies: {
      type: "numbers",
      description: "two energies to flatten between, beside those that the target needs",
    },
  },
  create: (model, beta, options) => new Multicanonical(model, beta, options),
  ...IDEAL_WALK,
};
