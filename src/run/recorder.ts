import type { Model } from "../core/model.js";
import type { Recorder } from "../core/sampler.js";
import type { Walkers } from "../core/walkers.js";
import { addDraw, binOf, type Trace } from "../stats/trace.js";

export type Keep = "nothing" | "values" | "states";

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
  private readonly drawsBefore: number;

  constructor(
    private readonly model: Model<State>,
    private readonly traces: Trace[],
    private readonly best: { energy: number; state?: unknown },
    draws: number,
    private readonly keep: Keep,
  ) {
    const { observables, orderParameter } = model;
    this.values = new Float64Array(observables.length);
    this.binned = orderParameter ? observables.indexOf(orderParameter.observable) : -1;
    this.drawsBefore = traces[0].draws;
    this.kept = (keep === "nothing" ? [] : traces).map(() => ({
      values: new Float64Array(draws * observables.length),
      logWeights: new Float64Array(draws),
      states: keep === "states" ? [] : undefined,
    }));
  }

  fromWalker(chain: number, walkers: Walkers<State>, walker: number, logWeight: number): void {
    walkers.observe(walker, this.values);
    if (this.wantsState()) this.keepState(chain, walkers.state(walker));
    this.record(chain, logWeight);
  }

  fromState(chain: number, state: State, logWeight: number): void {
    this.model.observe(state, this.values);
    if (this.wantsState()) this.keepState(chain, state);
    this.record(chain, logWeight);
  }

  private isBest(): boolean {
    return this.model.describeBest !== undefined && this.values[0] < this.best.energy;
  }

  private wantsState(): boolean {
    return this.keep === "states" || this.isBest();
  }

  private keepState(chain: number, state: State): void {
    if (this.keep === "states") this.kept[chain].states?.push(structuredClone(state));
    if (this.isBest()) Object.assign(this.best, { energy: this.values[0], state: structuredClone(state) });
  }

  private record(chain: number, logWeight: number): void {
    const { values } = this;
    const { orderParameter } = this.model;
    const trace = this.traces[chain];
    const draw = trace.draws - this.drawsBefore;
    const weight = addDraw(trace, values, logWeight);
    if (orderParameter) trace.histogram[binOf(orderParameter, values[this.binned])] += weight;
    if (this.keep === "nothing") return;

    const kept = this.kept[chain];
    kept.logWeights[draw] = logWeight;
    for (let observable = 0; observable < values.length; observable++) {
      kept.values[observable * kept.logWeights.length + draw] = values[observable];
    }
  }
}
