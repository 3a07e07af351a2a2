import { significant } from "../../core/digits.js";
import { InputError } from "../../core/input-error.js";
import { requireBeta, requireInteger, requireKnownKeys, requireNumber } from "../../core/validate.js";
import { MOST_COLOURS } from "../../models/mean-field-potts/counts.js";
import { landscape, transitions } from "../../models/mean-field-potts/landscape.js";

export interface TheoremOptions {
  /** The number of colours, 3 (the default) or more. */
  q?: number;
  /** Between the transition and q. By default it is a little above the transition: 2.8 for three colours. */
  beta?: number;
  /** Scales the work allowed for each step, and so the sizes reached (default: 1). */
  effort?: number;
  /** Hears the name of each step as it begins. */
  onProgress?(step: string): void;
}

/** What every step works from. */
export interface Setting {
  q: number;
  beta: number;
  effort: number;
  betaOrderedSpinodal: number;
  betaCritical: number;
  /** The largest share at the pass, and in an ordered mode. */
  saddle: number;
  ordered: number;
  centreBarrier: number;
  orderedBarrier: number;
}

/** An eighth of the way through the interval, and at most a tenth above the transition. */
function defaultBeta(q: number, betaCritical: number): number {
  return Number(Math.min(betaCritical + (q - betaCritical) / 8, 1.1 * betaCritical).toPrecision(3));
}

export function settingFrom(options: TheoremOptions): Setting {
  requireKnownKeys(options, ["q", "beta", "effort", "onProgress"]);
  const q = requireInteger("q", options.q ?? 3, 3, MOST_COLOURS);
  const { betaCritical, betaOrderedSpinodal } = transitions(q);
  const beta = requireBeta(options.beta ?? defaultBeta(q, betaCritical));
  if (!(beta > betaCritical && beta < q)) {
    throw new InputError(
      `for q = ${q} the theorem needs ${significant(betaCritical, 7)} < beta < ${q}, not ${beta}`,
    );
  }
  const effort = requireNumber("effort", options.effort ?? 1, 0.001, 10);
  const shape = landscape(q, beta) as Pick<
    Setting,
    "saddle" | "ordered" | "centreBarrier" | "orderedBarrier"
  >;
  return { q, beta, effort, betaOrderedSpinodal, betaCritical, ...shape };
}

/** The Euclidean distance from the centre of a point where one colour leads and the others tie. */
export function radiusOfShare(q: number, share: number): number {
  return (share - 1 / q) * Math.sqrt(q / (q - 1));
}

/** The distance from the centre of every state with this energy, since Σc² = 1/q + radius². */
export function radiusOfEnergy(q: number, sites: number, energy: number): number {
  return Math.sqrt(Math.max((-2 * energy) / sites - 1 / q, 0));
}
