import type { Model } from "../core/model.js";
import { Random } from "../core/random.js";
import type { Sampler, SamplerDefinition } from "../core/sampler.js";
import { SAMPLERS } from "../samplers/registry.js";
import { drawBlock } from "./draw-block.js";
import type { Request } from "./options.js";
import { platform } from "./platform.js";
import { type Keep, keptOf } from "./recorder.js";
import { type RunState, startState } from "./run-state.js";
import { Schedule } from "./schedule.js";
import { SliceRunner } from "./slice.js";
import { Threads } from "./threads.js";

/** Short enough for progress and cancelling, long enough that handing over costs nothing. */
const SLICE_SECONDS = 0.1;
/** Large chains get longer slices, to repay their copying into and out of a kernel. */
const BYTES_PER_SLICE_SECOND = 2e8;
/** While workers start, short slices let them join soon. */
const STARTING_SLICE_SECONDS = 0.01;
/** A run that is over sooner than this gains nothing from a worker. */
const WORKER_START_SECONDS = 0.1;
const MOST_KEPT_VALUES = 1e6;

/** Drives a run slice by slice, over as many threads as it may use. */
export class Engine {
  readonly state: RunState;
  /** Set if a user's target failed, which ends the run. */
  fault?: string;
  private readonly schedule: Schedule;
  private readonly threads: Threads;
  private lastSlice = { draws: 0.25, secondsPerGroupDraw: 0 };
  private lastPause = 0;

  /** `clock` gives the seconds since the run's budget began. */
  constructor(
    readonly model: Model,
    readonly definition: SamplerDefinition,
    readonly sampler: Sampler,
    readonly request: Request,
    private readonly clock: () => number,
  ) {
    const saved = request.keeper?.saved;
    this.state = saved?.state ?? startState(model, sampler, request);
    this.schedule = new Schedule(sampler, request);
    if (!saved) this.schedule.begin(this.state, clock());
    else if (saved.sweeps !== request.sweeps || saved.time !== request.time)
      this.schedule.adopt(this.state, clock());
    this.threads = new Threads(new SliceRunner(model, sampler));
  }

  /**
   * Runs to the end of the budget, or until cancelled. With no budget, `isMixed` ends it.
   * Whenever `betweenSlices` is called, the state is one from which another engine can go on.
   */
  async run(isMixed: () => boolean, betweenSlices: () => void): Promise<void> {
    const { state, request } = this;
    try {
      for (;;) {
        if (this.hasStageEnded() && !this.schedule.next(state, this.clock(), isMixed)) return;
        await this.runSlice();
        if (request.signal?.aborted || this.fault) return;
        betweenSlices();
      }
    } finally {
      await this.threads.stop();
    }
  }

  /** Every stage makes at least one draw, however late it begins. */
  private hasStageEnded(): boolean {
    const { done, draws, deadline } = this.state.stage;
    return done > 0 && (done >= draws || this.clock() >= deadline);
  }

  private startWorkersIfWorthwhile(groups: number): void {
    const { model, definition, request, state } = this;
    const ahead = Math.min(
      this.lastSlice.secondsPerGroupDraw * groups * state.plannedDraws,
      request.time ?? Infinity,
    );
    if (!model.recipe || !SAMPLERS.includes(definition)) return;
    if (state.seconds < WORKER_START_SECONDS / 2 && !(ahead > WORKER_START_SECONDS && state.seconds > 0.005))
      return;
    const { beta, samplerOptions } = request;
    const setup = { recipe: model.recipe, beta, sampler: definition.name, samplerOptions };
    this.threads.grow(Math.min(request.threads, groups), setup);
  }

  private drawsInNextSlice(groups: number, keep?: Keep): number {
    const { stage } = this.state;
    const bytes = groups * this.sampler.chainsPerBatch * (this.sampler.bytesPerChain ?? 0);
    const seconds = Math.min(
      this.threads.isGrowing
        ? STARTING_SLICE_SECONDS
        : Math.max(SLICE_SECONDS, bytes / BYTES_PER_SLICE_SECOND),
      stage.deadline - this.clock(),
    );
    const inTime = seconds / (groups * this.lastSlice.secondsPerGroupDraw) || 1;
    const { observables, sites } = this.model;
    const chains = this.state.configurationWords.length;
    const valuesPerDraw = keep ? (chains * (observables.length + (keep.states ? sites : 0))) / keep.thin : 0;
    const most = Math.min(
      inTime,
      4 * this.lastSlice.draws,
      MOST_KEPT_VALUES / valuesPerDraw,
      stage.draws - stage.done,
    );
    return Math.max(Math.ceil(most), 1);
  }

  private async runSlice(): Promise<void> {
    const { state, request } = this;
    const { stage } = state;
    const isMeasuring = stage.name === "measuring";
    const groups = isMeasuring ? state.chains : [...state.chains, ...state.probes];
    const keep =
      isMeasuring && request.onDraws
        ? { thin: request.thin ?? 1, states: request.configurations === true }
        : undefined;
    this.startWorkersIfWorthwhile(groups.length);
    const draws = this.drawsInNextSlice(groups.length, keep);

    const startedAt = this.clock();
    const result = await this.threads.run(groups, draws, keep, state.tuning);
    const seconds = this.clock() - startedAt;
    this.lastSlice = { draws, secondsPerGroupDraw: seconds / (draws * groups.length) };

    if (!isMeasuring) state.probes = result.groups.slice(state.chains.length);
    state.chains = result.groups.slice(0, state.chains.length);
    state.seconds += seconds;
    stage.done += draws;
    for (const { updates, steps } of result.work) {
      state.updates += updates;
      if (steps !== undefined) state.steps = (state.steps ?? 0) + steps;
    }

    this.fault = result.fault;
    if (keep && !this.fault && result.kept[0].logWeights.length > 0) {
      const randoms = state.configurationWords.map((words) => new Random(words));
      await request.onDraws?.(drawBlock(this.model, result.kept, keptOf(stage.done - draws, keep), randoms));
    }
    const fraction = this.schedule.fraction(stage, this.clock());
    request.onProgress?.({
      sampler: this.definition.name,
      stage: stage.name,
      fraction,
      updates: state.updates,
    });
    await this.pauseForEvents();
  }

  /** Lets timers, signals and messages through, which a run on one thread would otherwise starve. */
  private async pauseForEvents(): Promise<void> {
    if (!this.threads.isGrowing && this.clock() - this.lastPause < SLICE_SECONDS / 2) return;
    await new Promise<void>((resume) => platform.defer(resume));
    this.lastPause = this.clock();
  }
}
