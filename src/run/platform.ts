import type { Slice, SliceResult, WorkerSetup } from "./slice.js";

/** A thread that runs slices of one run. */
export interface SliceWorker {
  setUp(setup: WorkerSetup): Promise<void>;
  run(slice: Slice): Promise<SliceResult>;
  stop(): Promise<unknown>;
}

export interface Platform {
  cores: number;
  /** Calls back after pending events have been handled. */
  defer(callback: () => void): unknown;
  startWorker?(): SliceWorker;
}

/** One thread, until the entry point for Node offers more. */
export const platform: Platform = { cores: 1, defer: (callback) => setTimeout(callback) };
