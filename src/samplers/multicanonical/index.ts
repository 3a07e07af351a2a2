import type { Model } from "../../core/model.js";
import { ProposalTally } from "../../core/proposal-tally.js";
import type {
  Advance,
  Sampler,
  SamplerDefinition,
  SamplerOptions,
  SamplerReport,
} from "../../core/sampler.js";
import { type Walkers, type WalkersRequest, walkersFor } from "../../core/walkers.js";
import { type Bands, BandWeight } from "../../core/weight.js";
import type { Check } from "../../stats/verdict.js";
import { LANES } from "../local.js";
import { requireBands } from "../require-bands.js";
import { FlatClusterWalkers, gainsFromClusters } from "./cluster-walkers.js";
import { scaleOf } from "./density.js";
import { EnergyLaw } from "./energy-law.js";
import { EnergySums } from "./energy-sums.js";
import { energiesOf, FlatWalk, type FlatWeights, IDEAL_WALK, type WalkBatch } from "./flat-walk.js";
import { hasSlowModes, Pace } from "./pace.js";
import { type Range, whereVisited } from "./profile.js";
import { requireNumbers } from "./require-numbers.js";
import { reweightedDensity } from "./reweighted-density.js";
import { arrives, settlingCheck } from "./round-trips.js";
import { type Transition, transitionOf } from "./transition.js";
import { type BandTuning, ShuttleTuner, type TallyingBatch } from "./tuner.js";

/** A leg is meant to take this share of the time after which a chain turns back. */
const ON_SCHEDULE = 0.8;
/** Cluster sweeps need a rough density of states, which so many rounds of local moves give. */
const LOCAL_ROUNDS = 6;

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
  readonly flattensEnergy = true;
  readonly settings: { energies?: number[]; localMoves?: boolean } = {};
  readonly tuner: ShuttleTuner;
  readonly tuning: BandTuning;
  private readonly bands: Bands;
  private readonly walk: FlatWalk<State>;

  constructor(
    private readonly model: Model<State>,
    private readonly beta: number,
    { energies, localMoves }: SamplerOptions,
  ) {
    const bands = requireBands("multicanonical", model);
    if (energies !== undefined) this.settings.energies = requireNumbers("energies", energies, 2, 2);
    this.settings.localMoves = localMoves === true || !gainsFromClusters(model, bands);
    const wanted = this.settings.energies
      ?.map((energy) => Math.max(Math.min(bands.of(energy), bands.count - 1), 0))
      .sort((first, second) => first - second);
    // Each chain must make many round trips of its own, so where those are long, few chains are done sooner.
    this.defaultChains = hasSlowModes(model) ? 4 : 2 * LANES;
    this.chainsPerBatch = hasSlowModes(model) ? 1 : LANES;
    this.bands = bands;
    this.walk = new FlatWalk(model, bands, beta);
    this.tuner = new ShuttleTuner(bands, model, beta, !this.settings.localMoves, wanted as Range | undefined);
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
    if (proposalCounts) return this.learningAdvance(tuning);
    const sums = new EnergySums(this.bands, logWeights[0], this.beta);
    const walk = this.walk.prepare(
      { logWeights: logWeights[0], range },
      (request) => this.walkersUnder(tuning, request),
      sums,
    );
    return (batch, ...rest) => {
      // A run that an earlier release began to measure has no sums of its first draws, and so gets none.
      if (batch.logTotals[0] === -Infinity) batch.energySums = sums.empty();
      return walk(batch, ...rest);
    };
  }

  private walkersUnder(
    { logMass, range, proposalCounts }: BandTuning,
    request: WalkersRequest,
  ): Walkers<State> {
    const { model, bands, beta } = this;
    if (this.settings.localMoves) return walkersFor(model, request);
    const energies = logMass.map((_, band) => bands.energyAt(band + 0.5));
    const known = proposalCounts
      ? whereVisited(logMass, new ProposalTally(bands, proposalCounts).totals())
      : logMass;
    const ladder = new EnergyLaw(energies, known, beta, bands.energyAt(0) - bands.energyAt(1)).ladder(
      energies[range[1]],
      energies[range[0]],
    );
    return new FlatClusterWalkers(model, request, ladder, beta);
  }

  /** Each chain runs under the weights that lead to the end that it is heading for. */
  private learningAdvance(tuning: BandTuning): Advance<State, Batch<State>> {
    const { logWeights, range, patience, isTrial, rounds } = tuning;
    const { bands } = this;
    const weights = logWeights.map((table) => new BandWeight(bands, table));
    const pace = new Pace(range, weights.length / 2, this.model.sites, bands.reach);
    const request: WalkersRequest = {
      rule: "metropolis",
      weights,
      capacity: this.chainsPerBatch,
      tally: true,
    };
    const walkers =
      rounds >= LOCAL_ROUNDS || isTrial
        ? this.walkersUnder(tuning, request)
        : walkersFor(this.model, request);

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

  private transition({ logWeights, range }: FlatWeights, batches: Batch<State>[]): Transition | undefined {
    const { model, bands, beta } = this;
    const kept = batches.flatMap(({ energySums }) => energySums ?? []);
    if (kept.length === 0) return undefined;
    const sums = new EnergySums(bands, logWeights, beta);
    const longestMove = bands.energyAt(0) - bands.energyAt(bands.reach);
    return transitionOf(sums, sums.stretches(kept), energiesOf(range, bands), {
      sites: model.sites,
      longestMove,
    });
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
    const transition = this.transition({ logWeights, range }, batches);
    return {
      checks: [isComplete && !settled ? COMPLETE : settlingCheck(settled, "weights"), ...checks],
      ...estimates,
      details: { ...details, densityIsAbsolute: isAbsolute, ...(transition && { transition }) },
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
    localMoves: {
      type: "flag",
      description: "move one site at a time, even where clusters would cross sooner",
    },
  },
  create: (model, beta, options) => new Multicanonical(model, beta, options),
  ...IDEAL_WALK,
};
