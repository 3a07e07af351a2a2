import type { Sampler, Tuner } from "../core/sampler.js";
import { restartTrace } from "../stats/trace.js";
import type { Request } from "./options.js";
import type { RunStage, RunState, StageName } from "./run-state.js";

/** The time limit of a run that has no budget. */
export const DEFAULT_SECONDS = 20;

const TUNING_SHARE = 0.55;
const WARM_UP_SHARE = 0.2;
/** Warm-up lasts as long as the measuring up to this many sweeps, and a quarter as long from four times that. */
const SHORT_WARM_UP = 64;
/** Under a budget of sweeps, a tuning round may be this long, or as long as the measuring. */
const SHORT_ROUND = 1024;
/** With no budget, each attempt to mix measures this many times as long as the one before. */
const ATTEMPT_GROWTH = 4;
const FIRST_ATTEMPT = 1024;
/** The deadline may cut a round that is still needed to this many times the length of the one before. */
const SHORTEST_LAST_ROUND = 1.25;

/** Decides what a run does next: rounds of tuning, then a warm-up, then measuring. */
export class Schedule {
  readonly timeLimit: number;
  private readonly drawsPerSweep: number;

  constructor(
    private readonly sampler: Sampler,
    private readonly request: Request,
  ) {
    this.timeLimit = request.time ?? (request.sweeps === undefined ? DEFAULT_SECONDS : Infinity);
    this.drawsPerSweep = sampler.drawsPerSweep ?? 1;
  }

  /** The draws to measure in a first attempt. */
  private get firstMeasuring(): number {
    const { sweeps, time } = this.request;
    return (sweeps ?? (time === undefined ? FIRST_ATTEMPT : Infinity)) * this.drawsPerSweep;
  }

  private warmUpFor(measuring: number): number {
    return Math.max(Math.ceil(measuring / 4), Math.min(measuring, SHORT_WARM_UP * this.drawsPerSweep));
  }

  private deadlineOf(name: StageName, now: number): number {
    if (name === "tuning") return Math.max(now, TUNING_SHARE * this.timeLimit);
    return name === "warming up" ? now + WARM_UP_SHARE * (this.timeLimit - now) : this.timeLimit;
  }

  private enter(state: RunState, name: StageName, draws: number, now: number): void {
    const restarted = name === "measuring" ? state.chains : [...state.chains, ...state.probes];
    for (const group of restarted) group.traces.forEach(restartTrace);
    state.stage = { name, draws, deadline: this.deadlineOf(name, now), done: 0, startedAt: now };
  }

  private beginRound(state: RunState, tuner: Tuner<unknown, unknown>, draws: number, now: number): void {
    state.tuning = tuner.beginRound(state.tuning, allBatches(state), draws);
    this.enter(state, "tuning", draws, now);
  }

  private beginAttempt(state: RunState, measuring: number, now: number): void {
    state.plannedDraws = measuring;
    if (this.sampler.independent) this.beginMeasuring(state, now);
    else this.enter(state, "warming up", this.warmUpFor(measuring), now);
  }

  private beginMeasuring(state: RunState, now: number): void {
    for (const { batch } of state.chains) this.sampler.beginMeasuring?.(batch);
    this.enter(state, "measuring", state.plannedDraws, now);
  }

  begin(state: RunState, now: number): void {
    const { tuner } = this.sampler;
    if (tuner) this.beginRound(state, tuner, tuner.firstRound, now);
    else this.beginAttempt(state, this.firstMeasuring, now);
  }

  /** Fits the stage under way to a budget other than the one it began with. */
  adopt(state: RunState, now: number): void {
    const { stage } = state;
    state.plannedDraws = this.firstMeasuring;
    stage.deadline = this.deadlineOf(stage.name, now);
    if (stage.name === "warming up") stage.draws = this.warmUpFor(state.plannedDraws);
    if (stage.name === "measuring") stage.draws = state.plannedDraws;
  }

  private endRound(state: RunState, tuner: Tuner<unknown, unknown>, now: number): void {
    const { draws, startedAt, deadline } = state.stage;
    const { tuning, settled } = tuner.endRound(state.tuning, allBatches(state));
    state.tuning = tuning;
    const isAffordable =
      this.request.sweeps === undefined
        ? now + (settled ? 2 : SHORTEST_LAST_ROUND) * (now - startedAt) <= deadline
        : 2 * draws <= Math.max(this.firstMeasuring, SHORT_ROUND);
    const { sweeps, time } = this.request;
    const spentShare = time === undefined ? (2 * draws) / (sweeps ?? 0) : now / time;
    if (isAffordable && (!settled || spentShare < (tuner.leastShare ?? 0))) {
      this.beginRound(state, tuner, 2 * draws, now);
    } else {
      state.isTuningCut = !settled;
      state.tuning = tuner.freeze(tuning, allBatches(state));
      // With no budget, long tuning is not spent on a short measurement.
      this.beginAttempt(
        state,
        sweeps === undefined ? Math.max(this.firstMeasuring, draws) : this.firstMeasuring,
        now,
      );
    }
  }

  /** Draws that hold a transient are better dropped, unless they have been streamed or time is short. */
  private tryAgain(state: RunState, now: number): void {
    const { stage } = state;
    const nextSeconds = ATTEMPT_GROWTH * (now - stage.startedAt);
    const restarts =
      !this.request.onDraws && !this.sampler.independent && nextSeconds < (this.timeLimit - now) / 3;
    if (restarts) this.beginAttempt(state, ATTEMPT_GROWTH * stage.done, now);
    else stage.draws = Math.ceil(1.5 * stage.done);
  }

  /** Moves on from a stage that has ended. Returns false if the run is over. */
  next(state: RunState, now: number, isMixed: () => boolean): boolean {
    const { sweeps, time } = this.request;
    const { tuner } = this.sampler;
    if (tuner && state.stage.name === "tuning") this.endRound(state, tuner, now);
    else if (state.stage.name === "warming up") this.beginMeasuring(state, now);
    else if (sweeps !== undefined || time !== undefined || now >= this.timeLimit || isMixed()) return false;
    else this.tryAgain(state, now);
    return true;
  }

  /** The share of the budget that is spent. */
  fraction({ name, done }: RunStage, now: number): number {
    if (this.request.sweeps === undefined) return Math.min(now / this.timeLimit, 1);
    const warmUp = this.sampler.independent ? 0 : this.warmUpFor(this.firstMeasuring);
    const spent = { tuning: 0, "warming up": done, measuring: warmUp + done }[name];
    return spent / (warmUp + this.firstMeasuring);
  }
}

function allBatches({ chains, probes }: RunState): unknown[] {
  return [...chains, ...probes].map(({ batch }) => batch);
}
