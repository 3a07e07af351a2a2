import { requireBeta, requireInteger, requireKnownKeys } from "../core/validate.js";
import { MOST_COLOURS } from "../models/mean-field-potts/counts.js";
import {
  type Landscape,
  landscape,
  type Transitions,
  transitions,
} from "../models/mean-field-potts/landscape.js";

export interface PhasesOptions {
  q: number;
  beta?: number;
}

export interface PhasesResult extends Transitions, Partial<Landscape> {
  settings: PhasesOptions;
}

/** The transitions of the mean-field Potts model as N → ∞ and, given a beta, its landscape there. */
export function phases(options: PhasesOptions): PhasesResult {
  requireKnownKeys(options, ["q", "beta"]);
  const { beta } = options;
  const colours = requireInteger("q", options.q, 2, MOST_COLOURS);
  return {
    ...transitions(colours),
    ...(beta !== undefined && landscape(colours, requireBeta(beta))),
    settings: { q: colours, beta },
  };
}
