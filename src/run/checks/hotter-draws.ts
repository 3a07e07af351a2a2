import { significant } from "../../core/digits.js";
import type { Check } from "../../stats/verdict.js";
import { type Evidence, varies } from "./evidence.js";

/**
 * A state that was due k times and never came puts the mean z errors off, and the variance 1 + z² / k times too
 * low. Few runs miss a state that is due more than three times.
 */
const MOST_VARIANCE_RATIO = 3;

/** Hotter rungs often see a state that is rare at the target, and so can tell whether an error bar has left it out. */
export function hotterDrawsChecks({ model, assessed, pooled = [] }: Evidence): Check[] {
  for (const [observable, { sd }] of pooled.entries()) {
    const { estimate } = assessed[observable];
    if (!varies(estimate) || sd ** 2 <= MOST_VARIANCE_RATIO * estimate.sd ** 2) continue;
    const finding =
      `hotter rungs imply that ${model.observables[observable]} spreads ${significant(sd / estimate.sd, 2)} ` +
      "times as widely as was sampled, so rare states are missing";
    return [{ status: "undecided", finding }];
  }
  return [];
}
