import type { Model } from "../core/model.js";
import type { Recorder } from "../core/sampler.js";
import type { Walkers } from "../core/walkers.js";
import { addDraw, binOf, type Trace } from "../stats/trace.js";

/** Which draws to keep for streaming: numbers 0, thin, 2 thin, … of each chain. */
export interface Keep {
  thin: number;
  states: boolean;
}

/** How many of a chain's first so many draws are kept. */
export function keptOf(draws: number, { thin }: Keep): number {
  return Math.ceil(draws / thin);
}

/** One chain's draws in a slice. Each observable's values lie together. */
export interface KeptDraws {
  values: Float64Array;
  logWeights: Float64Array;
  states?: unknown[];
}

/** Feeds one slice of a batch's draws into the chains' traces, and keeps them too if they are to be streamed. */
export class TraceRecorder<State> implements Recorder<State> {
  readonly kept: KeptDraws[];
  private readonly values: Float64Array;
  private readonly binned: number;
  /** For each chain: how many draws it has kept in this slice, and the number of the next one to keep. */
  private readonly places: Int32Array;
  private readonly nextKept: Float64Array;

  constructor(
    private readonly model: Model<State>,
    private readonly traces: Trace[],
    private readonly best: { energy: number; state?: unknown },
    draws: number,
    private readonly keep?: Keep,
  ) {
    const { observables, orderParameter } = model;
    this.values = new Float64Array(observables.length);
    this.binned = orderParameter ? observables.indexOf(orderParameter.observable) : -1;
    const before = keep ? keptOf(traces[0].draws, keep) : 0;
    const length = keep ? keptOf(traces[0].draws + draws, keep) - before : 0;
    this.places = new Int32Array(traces.length);
    this.nextKept = new Float64Array(traces.length).fill(keep ? before * keep.thin : -1);
    this.kept = (keep ? traces : []).map(() => ({
      values: new Float64Array(length * observables.length),
      logWeights: new Float64Array(length),
      states: keep?.states ? [] : undefined,
    }));
  }

  fromWalker(chain: number, walkers: Walkers<State>, walker: number, logWeight: number): void {
    walkers.observe(walker, this.values);
    if (this.wantsState(chain)) this.keepState(chain, walkers.state(walker));
    this.record(chain, logWeight);
  }

  fromState(chain: number, state: State, logWeight: number): void {
    this.model.observe(state, this.values);
    if (this.wantsState(chain)) this.keepState(chain, state);
    this.record(chain, logWeight);
  }

  private isBest(): boolean {
    return this.model.describeBest !== undefined && this.values[0] < this.best.energy;
  }

  private isKept(chain: number): boolean {
    return this.traces[chain].draws === this.nextKept[chain];
  }

  private wantsState(chain: number): boolean {
    return (this.keep?.states === true && this.isKept(chain)) || this.isBest();
  }

  private keepState(chain: number, state: State): void {
    if (this.isKept(chain)) this.kept[chain].states?.push(structuredClone(state));
    if (this.isBest()) Object.assign(this.best, { energy: this.values[0], state: structuredClone(state) });
  }

  private record(chain: number, logWeight: number): void {
    const { values } = this;
    const { orderParameter } = this.model;
    const trace = this.traces[chain];
    const isKept = this.isKept(chain);
    const weight = addDraw(trace, values, logWeight);
    if (orderParameter) trace.histogram[binOf(orderParameter, values[this.binned])] += weight;
    if (!isKept) return;

    this.nextKept[chain] += (this.keep as Keep).thin;
    const draw = this.places[chain]++;
    const kept = this.kept[chain];
    kept.logWeights[draw] = logWeight;
    for (let observable = 0; observable < values.length; observable++) {
      kept.values[observable * kept.logWeights.length + draw] = values[observable];
    }
  }
}
