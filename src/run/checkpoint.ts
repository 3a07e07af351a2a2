import type { RunState } from "./run-state.js";

/** Raise it when a sampler's state changes its meaning, unless older states are converted as they are loaded. */
export const STATE_VERSION = 1;

/** Why auto chose a sampler, and what its pilot runs cost. */
export interface PilotSummary {
  reason: string;
  updates: number;
  seconds: number;
}

/** With the model and the options, all that a run needs to go on. Plain data. */
export interface Checkpoint {
  sampler: string;
  pilots?: PilotSummary;
  /** The budget for which the state's stage was planned. */
  sweeps?: number;
  time?: number;
  /** Seconds of the budget that are spent. */
  elapsed: number;
  measuredSweeps: number;
  state: RunState;
}

/** Keeps a run's checkpoints. One that it is handed is valid only until the call returns. */
export interface Keeper {
  /** The checkpoint to go on from. */
  readonly saved?: Checkpoint;
  /** Offered after every slice. */
  pass(checkpoint: Checkpoint): void;
  /** The run has finished, or was cancelled. */
  end(checkpoint: Checkpoint): void;
}
