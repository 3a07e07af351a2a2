import type { ExactLaw, Model } from "../../core/model.js";
import type { Assessed, Estimate } from "../../stats/estimate.js";
import type { Trace } from "../../stats/trace.js";

/** Independent draws miss a region in which this many are expected about once in 20,000 runs. */
export const EXPECTED_VISITS = 10;
/** A spread this small beside the mean comes from rounding, or from draws of next to no weight. */
const ROUNDING = 1e-14;
/** A mean this small is as good as an observed 0. */
const NEXT_TO_NOTHING = 1e-12;

type Spread = Pick<Estimate, "mean" | "sd">;

/** Everything that a verdict is drawn from. */
export interface Evidence {
  model: Model;
  beta: number;
  /** The measured chains. */
  chains: StartedTrace[];
  /** Chains from the phases that no measured chain started in, as they were in the last warm-up. */
  probes: StartedTrace[];
  /** One for each of the model's observables. */
  assessed: Assessed[];
  /** The sampled law of the order parameter, and the exact one, on the same bins. */
  histogram?: { sampled: Float64Array; exact?: Float64Array };
  /** Each observable's mean and spread as the draws of all temperatures have it, where there is a ladder. */
  pooled?: Spread[];
  logZ?: { value: number; error: number };
  /** The lowest seen in any stage, for models that pose a search problem. */
  bestEnergy?: number;
  exact?: ExactLaw;
  drawsPerSweep: number;
  /** The budget ended the tuning before it had settled. */
  isTuningCut?: boolean;
}

export interface StartedTrace {
  start: string;
  trace: Trace;
}

/** Whether two values are the same but for rounding. */
export function coincide(first: number, second: number): boolean {
  return Math.abs(first - second) <= (first === 0 ? NEXT_TO_NOTHING : 1e-9 * Math.abs(second));
}

export function varies({ mean, sd }: Spread): boolean {
  return sd > ROUNDING * Math.abs(mean);
}
