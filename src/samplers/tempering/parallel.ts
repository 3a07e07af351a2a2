import type { Model } from "../../core/model.js";
import { isTarget, type Path } from "../../core/path.js";
import type {
  Advance,
  Sampler,
  SamplerDefinition,
  SamplerOptions,
  SamplerReport,
} from "../../core/sampler.js";
import { requireChoice } from "../../core/validate.js";
import { totalOf } from "../../stats/block-sums.js";
import { type Ensemble, EnsembleStepper, freshCounters, type LadderTuning, targetState } from "./ensemble.js";
import { type Exchange, evenOddSwaps, randomSwaps, ringSwaps } from "./exchanges.js";
import { crossings, ladderEstimates, roundTripCheck } from "./findings.js";
import { LADDER_OPTIONS, pathFor, RING_OPTIONS } from "./options.js";
import type { Rungs } from "./rungs.js";
import { LadderTuner } from "./tuner.js";

const SWAP_REJECTION = 0.45;
const RING_SWAP_REJECTION = 0.35;
const RUNGS_PER_RING = 3;

type ExchangeFor = (rungs: Rungs, tuning: LadderTuning) => Exchange;

/** A replica on every rung. Tuning always swaps even and odd pairs; `exchangeFor` takes over once frozen. */
export class ReplicaExchange<State, Batch extends Ensemble<State> = Ensemble<State>>
  implements Sampler<State, LadderTuning, Batch>
{
  readonly defaultChains: number;
  readonly chainsPerBatch = 1;
  readonly weighsPhases: boolean;
  readonly staysAtTarget: boolean;
  readonly tuning: LadderTuning;

  constructor(
    protected readonly model: Model<State>,
    protected readonly path: Path<State>,
    readonly tuner: LadderTuner<State>,
    readonly settings: SamplerOptions,
    private readonly exchangeFor: ExchangeFor = evenOddSwaps,
  ) {
    this.defaultChains = model.sites > 100 ? 4 : 8;
    this.staysAtTarget = tuner.initial.betas.length === 1;
    this.weighsPhases = isTarget(model) && !this.staysAtTarget;
    this.tuning = tuner.initial;
  }

  start([state]: State[]): Batch {
    return this.tuner.start(state) as Batch;
  }

  current(ensemble: Batch): State {
    return targetState(ensemble);
  }

  prepare(tuning: LadderTuning): Advance<State, Batch> {
    const stepper = new EnsembleStepper(this.model, this.path, tuning);
    const { rungs, walkers } = stepper;
    const exchange = tuning.logRatios ? this.exchangeFor(rungs, tuning) : evenOddSwaps(rungs);
    return (ensemble, draws, random, recorder) => {
      let updates = 0;
      stepper.load(ensemble);
      for (let draw = 0; draw < draws; draw++) {
        updates += walkers.sweep(random);
        if (rungs.count > 1) {
          stepper.takeStock(ensemble);
          stepper.exchange(ensemble, exchange, random);
        }
        recorder.fromWalker(0, walkers, ensemble.replicaOn[rungs.count - 1], 0);
      }
      walkers.unload();
      return { updates };
    };
  }

  beginMeasuring(ensemble: Batch): void {
    Object.assign(ensemble, freshCounters(this.model, ensemble.states.length));
  }

  report(tuning: LadderTuning, ensembles: Batch[]): SamplerReport {
    const { betas } = tuning;
    if (betas.length === 1) return {};
    const roundTrips = ensembles.reduce((sum, ensemble) => sum + ensemble.roundTrips, 0);
    const fromTarget = totalOf(ensembles.map((ensemble) => ensemble.fromTarget));
    const flow = totalOf(ensembles.map((ensemble) => ensemble.fromHottest)).map(
      (visits, rung) => visits / (visits + fromTarget[rung]),
    );
    const { rates, checks } = crossings(betas, ensembles);
    return {
      ...ladderEstimates(this.path, tuning, ensembles, false),
      checks: [...checks, roundTripCheck(roundTrips)],
      details: { betas, swapRates: rates, flow, roundTrips },
    };
  }
}

export const parallelTempering: SamplerDefinition = {
  name: "parallel-tempering",
  options: { ...LADDER_OPTIONS, swaps: { type: "text", description: "even-odd (default) or random" } },
  create(model, beta, options) {
    const swaps = requireChoice("swaps", options.swaps ?? "even-odd", ["even-odd", "random"]);
    const path = pathFor(model, beta, options);
    const tuner = new LadderTuner(model, path, beta, options, SWAP_REJECTION);
    const exchangeFor: ExchangeFor = (rungs) =>
      swaps === "random" ? randomSwaps(rungs) : evenOddSwaps(rungs);
    return new ReplicaExchange(model, path, tuner, { ...options, swaps }, exchangeFor);
  },
};

export const equiEnergySwap: SamplerDefinition = {
  name: "equi-energy-swap",
  whyNotFrozen: "its rings are learned in the run; parallel-tempering is the nearest chain that has one",
  options: { ...LADDER_OPTIONS, ...RING_OPTIONS },
  create(model, beta, options) {
    const path = pathFor(model, beta, options);
    const tuner = new LadderTuner(model, path, beta, options, RING_SWAP_REJECTION, RUNGS_PER_RING);
    return new ReplicaExchange(model, path, tuner, options, (rungs, { ringEdges }) =>
      ringSwaps(rungs, ringEdges),
    );
  },
};
