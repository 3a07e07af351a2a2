import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { onDisk } from "../files/disk.js";
import { CheckpointFile } from "../runs/checkpoint-file.js";
import { Journal } from "./journal.js";
import type { Plan } from "./plan.js";
import type { PointSetup } from "./point-runner.js";
import { checkpointPath, OUTCOMES, type Outcome, POINTS, type Point } from "./stored-study.js";

export interface Controls {
  threads: number;
  /** Points under way checkpoint and stop. */
  signal?: AbortSignal;
  onProgress?(progress: { finished: number; total: number }): void;
}

/** A thread for points. One that dies, as of a lack of memory, fails only the point that it had. */
class PointThread {
  private worker?: Worker;
  private settle?: (outcome: Outcome | undefined) => void;
  private point?: Point;

  constructor(private readonly setup: PointSetup) {}

  private start(): Worker {
    const worker = new Worker(new URL("point-worker.js", import.meta.url), {
      execArgv: [],
      workerData: this.setup,
    });
    const die = (cause: unknown): void => {
      if (this.worker !== worker) return;
      this.worker = undefined;
      this.settle?.({ id: (this.point as Point).id, failure: String(cause) });
    };
    return worker
      .on("message", (outcome) => this.settle?.(outcome))
      .on("error", die)
      .on("exit", (status) => die(`its thread ended with status ${status}`));
  }

  run(point: Point): Promise<Outcome | undefined> {
    this.point = point;
    this.worker ??= this.start();
    this.worker.postMessage(point);
    return new Promise((settle) => {
      this.settle = settle;
    });
  }

  /** Exact analysis has no checkpoints to wait for. */
  interrupt(): void {
    if (this.setup.command === "sample") this.worker?.postMessage("stop");
    else this.settle?.(undefined);
  }

  async stop(): Promise<void> {
    await this.worker?.terminate();
  }
}

/** Runs points on a pool of threads, and records each outcome as it comes. Returns the outcomes. */
export async function runPoints(
  { folder, manifest }: Plan,
  points: Point[],
  { threads, signal, onProgress }: Controls,
): Promise<Outcome[]> {
  for (const name of [OUTCOMES, POINTS])
    onDisk(`write to ${folder}`, () => mkdirSync(join(folder, name), { recursive: true }));
  const { command, base, draws, checkpointEvery } = manifest;
  const size = Math.min(threads, points.length);
  const setup = { folder, command, base, draws, checkpointEvery, threads: Math.floor(threads / size) };
  const pool = Array.from({ length: size }, () => new PointThread(setup));
  const journal = new Journal(folder);
  const outcomes: Outcome[] = [];
  const queue = points.values();

  async function work(thread: PointThread): Promise<void> {
    for (const point of queue) {
      const outcome = signal?.aborted ? undefined : await thread.run(point);
      if (!outcome) return;
      journal.add(outcome);
      if (outcome.figures) new CheckpointFile(checkpointPath(folder, point)).remove();
      outcomes.push(outcome);
      onProgress?.({ finished: outcomes.length, total: points.length });
    }
  }

  function interrupt(): void {
    for (const thread of pool) thread.interrupt();
  }
  signal?.addEventListener("abort", interrupt);
  try {
    await Promise.all(pool.map(work));
    return outcomes;
  } finally {
    signal?.removeEventListener("abort", interrupt);
    await Promise.all(pool.map((thread) => thread.stop()));
  }
}
