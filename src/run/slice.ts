import type { Model, Recipe } from "../core/model.js";
import { Random } from "../core/random.js";
import type { Advance, Sampler, SamplerOptions, Work } from "../core/sampler.js";
import type { Trace } from "../stats/trace.js";
import { TargetFault } from "../targets/fault.js";
import { type Keep, type KeptDraws, TraceRecorder } from "./recorder.js";

/** A batch of chains with all that belongs to it. It is plain data, so any thread can advance it. */
export interface Group {
  batch: unknown;
  randomWords: Int32Array;
  /** The number of its first chain. */
  firstChain: number;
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
  keep?: Keep;
  /** Present only if it has changed since this thread's last slice. */
  tuning?: { value: unknown };
}

export interface SliceResult {
  groups: Group[];
  work: Work[];
  kept: KeptDraws[];
  /** What went wrong in a user's target, and where. */
  fault?: string;
}

/** The chain at fault is the first that is short of a draw. */
function locate({ message, replica = 0 }: TargetFault, { firstChain, traces }: Group): string {
  const ages = traces.map(({ age }) => age);
  const age = Math.min(...ages);
  return `${message} (chain ${firstChain + ages.indexOf(age)}, replica ${replica}, step ${age + 1})`;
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
    const work: Work[] = [];
    for (const group of groups) {
      const recorder = new TraceRecorder(this.model, group.traces, group.best, draws, keep);
      kept.push(...recorder.kept);
      try {
        work.push(advance(group.batch, draws, new Random(group.randomWords), recorder));
      } catch (error) {
        if (error instanceof TargetFault) return { groups, work, kept, fault: locate(error, group) };
        throw error;
      }
    }
    return { groups, work, kept };
  }
}
