import type { Model } from "../../core/model.js";
import type { AdaptiveWalkers, Path } from "../../core/path.js";
import type { Random } from "../../core/random.js";
import { type BlockSums, emptyBlockSums } from "../../stats/block-sums.js";
import { emptyRows, nextRow, rowsOf, type ThinnedRows } from "../../stats/thinned-rows.js";
import { addBridgeTerms } from "./bridge.js";
import type { Exchange, Standing } from "./exchanges.js";
import { Rungs } from "./rungs.js";

/** Bridge terms cost two exponentials a rung, and neighbouring sweeps say much the same. */
const BRIDGE_INTERVAL = 3;
/** Enough to place a rung to a few percent. */
const MOST_ENERGIES = 1024;

/** What all chains share. Rung 0 is the hottest, and the last is the target. */
export interface LadderTuning {
  betas: number[];
  /** Energies below which a rung's weight is level. */
  floors?: number[];
  ringEdges: number[];
  /** The ladder for the next round. */
  nextBetas?: number[];
  /** How fast local proposals learn; 0 once frozen. */
  rate: number;
  roundDraws: number;
  /** Guesses of the log ratio of normalising constants across each gap, made on freezing. */
  logRatios?: number[];
}

/** One chain: a replica for each rung. */
export interface Ensemble<State> extends Standing {
  states: State[];
  /** For each rung, where local moves have any to tune. */
  proposals: Float64Array[];
  turn: number;
  /** The end that each replica touched last: −1 hottest, 1 target after hottest, 0 not yet the hottest. */
  lastEnd: Int8Array;
  roundTrips: number;
  /** For each rung, the visits of replicas that touched the hottest end last, and of those that touched the target. */
  fromHottest: Float64Array;
  fromTarget: Float64Array;
  /** For each rung: the path's energy, then the observables. */
  samples: ThinnedRows;
  bridge: BlockSums;
}

export function ensembleOf<State>(
  model: Model<State>,
  states: State[],
  proposals: Float64Array[],
): Ensemble<State> {
  const rungs = states.length;
  return {
    states,
    proposals,
    replicaOn: Int32Array.from(states.keys()),
    energies: new Float64Array(rungs),
    turn: 0,
    lastEnd: new Int8Array(rungs),
    ...freshCounters(model, rungs),
  };
}

export function freshCounters(
  model: Model,
  rungs: number,
): Pick<
  Ensemble<unknown>,
  "tried" | "taken" | "roundTrips" | "fromHottest" | "fromTarget" | "samples" | "bridge"
> {
  return {
    tried: new Float64Array(rungs - 1),
    taken: new Float64Array(rungs - 1),
    roundTrips: 0,
    fromHottest: new Float64Array(rungs),
    fromTarget: new Float64Array(rungs),
    samples: emptyRows(rungs * (1 + model.observables.length)),
    bridge: emptyBlockSums(2 * (rungs - 1)),
  };
}

export function targetState<State>({ states, replicaOn }: Ensemble<State>): State {
  return states[replicaOn[replicaOn.length - 1]];
}

/** For each rung, the path energies that all chains sampled in the later half of a round. */
export function sampledEnergies(ensembles: Ensemble<unknown>[]): Float64Array[] {
  const rows = ensembles.flatMap(({ samples }) => rowsOf(samples, 0.5));
  const rungs = ensembles[0].states.length;
  const stride = Math.ceil(rows.length / MOST_ENERGIES);
  const width = ensembles[0].samples.width / rungs;
  return Array.from({ length: rungs }, (_, rung) =>
    new Float64Array(Math.ceil(rows.length / stride)).map((_, index) => rows[index * stride][rung * width]),
  );
}

/** The walkers of an ensemble, and what happens between their sweeps. */
export class EnsembleStepper<State> {
  readonly rungs: Rungs;
  readonly walkers: AdaptiveWalkers<State>;
  private readonly values: Float64Array;

  constructor(
    model: Model<State>,
    private readonly path: Path<State>,
    private readonly tuning: LadderTuning,
  ) {
    this.rungs = new Rungs(tuning.betas, tuning.floors);
    this.walkers = path.walkers(this.rungs.weights(), this.rungs.count);
    this.values = new Float64Array(model.observables.length);
  }

  load(ensemble: Ensemble<State>): void {
    this.walkers.load(ensemble.states);
    this.walkers.useProposals?.(ensemble.proposals, this.tuning.rate);
    this.assign(ensemble);
  }

  private assign({ replicaOn }: Ensemble<State>): void {
    for (let rung = 0; rung < replicaOn.length; rung++) this.walkers.assign(replicaOn[rung], rung);
  }

  /** After a sweep: reads the energies, and adds to the samples and the bridge. */
  takeStock(ensemble: Ensemble<State>): void {
    const { energies, replicaOn } = ensemble;
    ensemble.turn++;
    for (let replica = 0; replica < energies.length; replica++)
      energies[replica] = this.walkers.energy(replica);

    const { logRatios } = this.tuning;
    if (logRatios && ensemble.turn % BRIDGE_INTERVAL === 0) {
      addBridgeTerms(ensemble.bridge, this.rungs, logRatios, (rung) => energies[replicaOn[rung]]);
    }
    const row = nextRow(ensemble.samples);
    if (row >= 0) this.keepSample(ensemble, row);
  }

  private keepSample({ samples, replicaOn, energies }: Ensemble<State>, row: number): void {
    const { values } = this;
    replicaOn.forEach((replica, rung) => {
      const start = row + rung * (1 + values.length);
      samples.values[start] = energies[replica];
      if (!this.tuning.logRatios || !this.path.isThermal || energies[replica] === Infinity) return;
      this.walkers.observe(replica, values);
      samples.values.set(values, start + 1);
    });
  }

  exchange(ensemble: Ensemble<State>, exchange: Exchange, random: Random): void {
    const { replicaOn, lastEnd } = ensemble;
    exchange(ensemble, ensemble.turn, random);
    this.assign(ensemble);
    const hottest = replicaOn[0];
    const coldest = replicaOn[replicaOn.length - 1];
    if (lastEnd[hottest] === 1) ensemble.roundTrips++;
    lastEnd[hottest] = -1;
    if (lastEnd[coldest] === -1) lastEnd[coldest] = 1;
    for (let rung = 0; rung < replicaOn.length; rung++) {
      ensemble.fromHottest[rung] += +(lastEnd[replicaOn[rung]] === -1);
      ensemble.fromTarget[rung] += +(lastEnd[replicaOn[rung]] === 1);
    }
  }
}
