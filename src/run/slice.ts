import type { Model, Recipe } from "../core/model.js";
import { Random } from "../core/random.js";
import type { Advance, Sampler, SamplerOptions, Work } from "../core/sampler.js";
import type { Trace } from "../stats/trace.js";
import { type Keep, type KeptDraws, TraceRecorder } from "./recorder.js";

/** A batch of chains with all that belongs to it. It is plain data, so any thread can advance it. */
export interface Group {
  batch: unknown;
  randomWords: Int32Array;
  starts: string[];
  traces: Trace[];
  /** The lowest-energy state seen, if the model asks for it. */
  best: { energy: number; state?: unknown };
}

/** What a worker needs to rebuild the model and the sampler. */
export interface WorkerSetup {
  recipe: Recipe;
  beta: number;
  sampler: string;
  samplerOptions: SamplerOptions;
}

/** A short stretch of a run, for some of its groups. */
export interface Slice {
  groups: Group[];
  draws: number;
  keep: Keep;
  /** Present only if it has changed since this thread's last slice. */
  tuning?: { value: unknown };
}

export interface SliceResult {
  groups: Group[];
  work: Work[];
  kept: KeptDraws[];
}

/** Runs slices on the thread that it lives on. */
export class SliceRunner {
  private advance?: Advance<unknown, unknown>;

  constructor(
    private readonly model: Model,
    private readonly sampler: Sampler,
  ) {}

  run({ groups, draws, keep, tuning }: Slice): SliceResult {
    if (tuning) this.advance = this.sampler.prepare(tuning.value);
    const advance = this.advance as Advance<unknown, unknown>;
    const kept: KeptDraws[] = [];
    const work = groups.map(({ batch, randomWords, traces, best }) => {
      const recorder = new TraceRecorder(this.model, traces, best, draws, keep);
      kept.push(...recorder.kept);
      return advance(batch, draws, new Random(randomWords), recorder);
    });
    return { groups, work, kept };
  }
}
