import type { ExactLaw, Model } from "../../core/model.js";
import type { Assessed } from "../../stats/estimate.js";
import type { Trace } from "../../stats/trace.js";

/** Everything that a verdict is drawn from. */
export interface Evidence {
  model: Model;
  /** The measured chains. */
  chains: StartedTrace[];
  /** Chains from the phases that no measured chain started in, as they were in the last warm-up. */
  probes: StartedTrace[];
  /** One for each of the model's observables. */
  assessed: Assessed[];
  /** The sampled law of the order parameter, and the exact one, on the same bins. */
  histogram?: { sampled: Float64Array; exact?: Float64Array };
  logZ?: { value: number; error: number };
  exact?: ExactLaw;
  drawsPerSweep: number;
}

export interface StartedTrace {
  start: string;
  trace: Trace;
}

/** Whether two values are the same but for rounding. */
export function coincide(first: number, second: number): boolean {
  return Math.abs(first - second) <= 1e-9 * Math.abs(second);
}
