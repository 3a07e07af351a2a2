import type { Chance } from "../../core/chance.js";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import { isTarget, type Path } from "../../core/path.js";
import { Random } from "../../core/random.js";
import type {
  Advance,
  Recorder,
  Sampler,
  SamplerDefinition,
  SamplerOptions,
  SamplerReport,
  Tuner,
} from "../../core/sampler.js";
import { assignState } from "../../core/state-pool.js";
import { Urn } from "../../core/urn.js";
import { requireChoice } from "../../core/validate.js";
import {
  type BlockSums,
  blocksOf,
  emptyBlockSums,
  jackknife,
  nextStep,
  totalOf,
} from "../../stats/block-sums.js";
import { LANES } from "../local.js";
import { accumulate } from "./bridge.js";
import { DampenedPath } from "./dampening.js";
import { type Ensemble, type LadderTuning, targetState } from "./ensemble.js";
import { roundTripCheck } from "./findings.js";
import { LADDER_OPTIONS, pathFor } from "./options.js";
import { ReplicaExchange } from "./parallel.js";
import { Rungs } from "./rungs.js";
import { LadderTuner } from "./tuner.js";

/** As a swap rejection rate. One replica crosses a gap more easily than two swap across it. */
const GAP_WIDTH = 0.55;

/** Redraws the rung given the energy. Each rung's weight is divided by its normalising constant. */
export class RungDraw {
  /** The law of the last draw. */
  readonly urn: Urn;
  private readonly logWeights: Float64Array;

  constructor(
    private readonly rungs: Rungs,
    private readonly logConstants: readonly number[],
  ) {
    this.logWeights = new Float64Array(rungs.count);
    this.urn = new Urn(this.logWeights);
  }

  draw(energy: number, chance: Chance): number {
    const { rungs, logWeights } = this;
    for (let rung = 0; rung < rungs.count; rung++)
      logWeights[rung] = rungs.logWeight(rung, energy) - this.logConstants[rung];
    this.urn.refill(logWeights);
    return chance.fromUrn(this.urn);
  }
}

interface Climber<State> {
  rung: number;
  /** Its last state on the target rung, which stands in for it, with no weight, while it is away. */
  held: State;
  isBackFromHottest: boolean;
  roundTrips: number;
  /** The probability of each rung, summed over sweeps. */
  occupancy: BlockSums;
}

interface Batch<State> {
  /** While tuning, each chain runs parallel tempering. */
  ensembles: Ensemble<State>[];
  /** A stream for each ensemble, so that it does not matter where a slice ends. */
  randomWords: Int32Array[];
  states: State[];
  climbers: Climber<State>[];
  proposals: Float64Array[];
}

function ensemblesOf<State>(batches: Batch<State>[]): Ensemble<State>[] {
  return batches.flatMap((batch) => batch.ensembles);
}

/** Sends a lone chain's draws to one chain of a batch. */
function recorderFor<State>(recorder: Recorder<State>, chain: number): Recorder<State> {
  return {
    fromWalker: (_, walkers, walker, logWeight) => recorder.fromWalker(chain, walkers, walker, logWeight),
    fromState: (_, state, logWeight) => recorder.fromState(chain, state, logWeight),
  };
}

/** One replica that wanders up and down the ladder. */
class SimulatedTempering<State> implements Sampler<State, LadderTuning, Batch<State>> {
  readonly defaultChains = 2 * LANES;
  readonly chainsPerBatch = LANES;
  readonly weighsPhases: boolean;
  readonly tuning: LadderTuning;
  readonly tuner: Tuner<LadderTuning, Batch<State>>;
  private readonly learner: ReplicaExchange<State>;

  constructor(
    private readonly model: Model<State>,
    private readonly path: Path<State>,
    readonly settings: SamplerOptions,
    beta: number,
  ) {
    const ladder = new LadderTuner(model, path, beta, settings, GAP_WIDTH);
    this.learner = new ReplicaExchange(model, path, ladder, settings);
    this.weighsPhases = isTarget(model);
    this.tuning = ladder.initial;
    this.tuner = {
      firstRound: ladder.firstRound,
      beginRound: (tuning, batches, draws) => ladder.beginRound(tuning, ensemblesOf(batches), draws),
      endRound: (tuning, batches) => ladder.endRound(tuning, ensemblesOf(batches)),
      freeze: (tuning, batches) => this.freeze(ladder.freeze(tuning, ensemblesOf(batches)), batches),
    };
  }

  private freeze(tuning: LadderTuning, batches: Batch<State>[]): LadderTuning {
    const { betas } = tuning;
    for (const batch of batches) {
      batch.states = batch.ensembles.map(targetState);
      batch.proposals = batch.ensembles[0].proposals;
      batch.ensembles = [];
      batch.climbers = batch.states.map((state) => ({
        rung: betas.length - 1,
        held: structuredClone(state),
        isBackFromHottest: false,
        roundTrips: 0,
        occupancy: emptyBlockSums(betas.length),
      }));
    }
    const { exact } = this.model;
    if (this.settings.rungWeights !== "exact" || !exact) return tuning;
    const logZ = betas.map((beta) => exact.compute(beta).logZ);
    return { ...tuning, logRatios: logZ.slice(1).map((value, lower) => value - logZ[lower]) };
  }

  start(states: State[], random: Random): Batch<State> {
    const ensembles = states.map((state) => this.learner.start([state]));
    const randomWords = states.map(() => new Int32Array(4).map(() => random.word()));
    return { ensembles, randomWords, states, climbers: [], proposals: [] };
  }

  current({ climbers, states }: Batch<State>, chain: number): State {
    return climbers[chain]?.held ?? states[chain];
  }

  private prepareRound(tuning: LadderTuning): Advance<State, Batch<State>> {
    const advance = this.learner.prepare(tuning);
    return ({ ensembles, randomWords }, draws, _random, recorder) => {
      const work = ensembles.map((ensemble, chain) =>
        advance(ensemble, draws, new Random(randomWords[chain]), recorderFor(recorder, chain)),
      );
      return { updates: work.reduce((sum, { updates }) => sum + updates, 0) };
    };
  }

  prepare(tuning: LadderTuning): Advance<State, Batch<State>> {
    if (!tuning.logRatios) return this.prepareRound(tuning);
    const rungs = new Rungs(tuning.betas);
    const top = rungs.count - 1;
    const rungDraw = new RungDraw(rungs, accumulate(tuning.logRatios));
    const walkers = this.path.walkers(rungs.weights(), LANES);

    const climb = (climber: Climber<State>, chain: number, chance: Chance): void => {
      climber.rung = rungDraw.draw(walkers.energy(chain), chance);
      const { weights, total } = rungDraw.urn;
      const start = nextStep(climber.occupancy);
      for (let rung = 0; rung <= top; rung++) climber.occupancy.sums[start + rung] += weights[rung] / total;
      if (climber.rung === 0) climber.isBackFromHottest = true;
      if (climber.rung < top) return;
      climber.roundTrips += +climber.isBackFromHottest;
      climber.isBackFromHottest = false;
      assignState(climber.held, walkers.state(chain));
    };

    return ({ states, climbers, proposals }, draws, random, recorder) => {
      let updates = 0;
      walkers.load(states);
      walkers.useProposals?.(proposals, 0);
      for (let draw = 0; draw < draws; draw++) {
        for (let chain = 0; chain < states.length; chain++) walkers.assign(chain, climbers[chain].rung);
        updates += walkers.sweep(random);
        climbers.forEach((climber, chain) => {
          climb(climber, chain, random);
          recorder.fromState(chain, climber.held, climber.rung === top ? 0 : -Infinity);
        });
      }
      walkers.unload();
      return { updates };
    };
  }

  beginMeasuring({ climbers }: Batch<State>): void {
    for (const climber of climbers)
      Object.assign(climber, { roundTrips: 0, occupancy: emptyBlockSums(climber.occupancy.width) });
  }

  report({ betas, logRatios = [] }: LadderTuning, batches: Batch<State>[]): SamplerReport {
    const climbers = batches.flatMap((batch) => batch.climbers);
    const roundTrips = climbers.reduce((sum, climber) => sum + climber.roundTrips, 0);
    const parts = climbers.flatMap(({ occupancy }) => blocksOf(occupancy));
    const top = betas.length - 1;
    const { logReferenceMass } = this.path;
    const logZ = (totals: Float64Array): number =>
      (logReferenceMass as number) + accumulate(logRatios)[top] + Math.log(totals[top] / totals[0]);
    const visits = totalOf(parts);
    const sweeps = visits.reduce((sum, count) => sum + count);
    return {
      logZ:
        betas[0] === 0 && logReferenceMass !== undefined && roundTrips > 0
          ? jackknife(parts, logZ)
          : undefined,
      checks: [roundTripCheck(roundTrips)],
      details: { betas, occupancy: visits.map((count) => count / sweeps), roundTrips },
    };
  }
}

export const simulatedTempering: SamplerDefinition = {
  name: "simulated-tempering",
  options: {
    ...LADDER_OPTIONS,
    rungWeights: { type: "text", description: "learned (default), or exact where log Z is known" },
    dampening: { type: "flag", description: "dampen the entropy too, on a mean-field model" },
  },
  create(model, beta, options) {
    const rungWeights = requireChoice("rungWeights", options.rungWeights ?? "learned", ["learned", "exact"]);
    if (rungWeights === "exact" && (!model.exact || options.dampening)) {
      throw new InputError("exact rung weights need a model with an exact log Z, and no dampening");
    }
    if (options.dampening && options.move) throw new InputError("dampening has a local move of its own");
    const path = options.dampening ? new DampenedPath(model, beta) : pathFor(model, beta, options);
    return new SimulatedTempering(model, path, { ...options, rungWeights }, beta);
  },
};
