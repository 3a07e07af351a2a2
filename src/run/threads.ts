import { platform, type SliceWorker } from "./platform.js";
import type { Keep } from "./recorder.js";
import type { Group, Slice, SliceResult, SliceRunner, WorkerSetup } from "./slice.js";

interface Thread {
  run(slice: Slice): SliceResult | Promise<SliceResult>;
  /** The tuning that it was last sent. */
  tuning?: { value: unknown };
}

/** The calling thread, and workers that join it as they become ready. Where a group runs does not matter. */
export class Threads {
  private readonly ready: Thread[];
  private readonly workers: SliceWorker[] = [];
  private failure?: { error: unknown };

  constructor(own: SliceRunner) {
    this.ready = [{ run: (slice) => own.run(slice) }];
  }

  /** Whether workers are starting, and so need the event loop to turn. */
  get isGrowing(): boolean {
    return this.ready.length <= this.workers.length;
  }

  grow(count: number, setup: WorkerSetup): void {
    while (platform.startWorker && this.workers.length + 1 < count) {
      const worker = platform.startWorker();
      this.workers.push(worker);
      worker.setUp(setup).then(
        () => this.ready.unshift({ run: worker.run }),
        (error: unknown) => {
          this.failure = { error };
        },
      );
    }
  }

  /** Shares the groups among the threads, and returns the results in the groups' order. */
  async run(groups: Group[], draws: number, keep: Keep | undefined, tuning: unknown): Promise<SliceResult> {
    if (this.failure) throw this.failure.error;
    // The calling thread comes last, so that workers have their share before it starts on its own.
    const threads = this.ready.slice(-groups.length);
    const boundary = (index: number): number => Math.ceil((index * groups.length) / threads.length);
    const results = await Promise.all(
      threads.map(async (thread, index) => {
        const isCurrent = thread.tuning !== undefined && thread.tuning.value === tuning;
        thread.tuning = { value: tuning };
        const share = groups.slice(boundary(index), boundary(index + 1));
        return thread.run({ groups: share, draws, keep, tuning: isCurrent ? undefined : thread.tuning });
      }),
    );
    return {
      groups: results.flatMap((result) => result.groups),
      work: results.flatMap((result) => result.work),
      kept: results.flatMap((result) => result.kept),
      fault: results.find((result) => result.fault)?.fault,
    };
  }

  async stop(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.stop()));
  }
}
