import type { AnchoredBands } from "../../core/anchored-bands.js";
import { logSumExp } from "../../core/log-space.js";
import type { Model } from "../../core/model.js";
import type { SamplerReport } from "../../core/sampler.js";
import type { Bands } from "../../core/weight.js";

/** What sets the scale of a density of states: the number of all configurations, or of those in the first band. */
export interface Scale {
  logCount: number;
  counts: "all" | "first";
}

export function scaleOf({ logStateCount }: Model, bands: AnchoredBands): Scale | undefined {
  if (logStateCount !== undefined) return { logCount: logStateCount, counts: "all" };
  const logCount = bands.logCountOfFirst?.();
  return logCount === undefined ? undefined : { logCount, counts: "first" };
}

/** Shifts ln g, which is −∞ where nothing was seen, to fit the scale; without one, so that g sums to 1. */
export function scaled(logDensity: Float64Array, scale: Scale | undefined): Float64Array {
  const found = scale?.counts === "first" ? logDensity[0] : logSumExp(logDensity);
  return logDensity.map((value) => value - found + (scale?.logCount ?? 0));
}

/** The bands that were seen, by rising energy. */
export function densityReport(
  bands: Bands,
  logDensity: Float64Array,
  errors?: Float64Array,
): SamplerReport["densityOfStates"] & { errors?: Float64Array } {
  const seen = [...logDensity.keys()].filter((band) => logDensity[band] > -Infinity).reverse();
  return {
    energies: Float64Array.from(seen, (band) => bands.energyAt(band + 0.5)),
    logCounts: Float64Array.from(seen, (band) => logDensity[band]),
    ...(errors && { errors: Float64Array.from(seen, (band) => errors[band]) }),
  };
}

/** ln of the sum of all the terms but each one in turn. */
export function logSumsWithoutEach(logTerms: number[]): number[] {
  return logTerms.map((_, omitted) => logSumExp(logTerms.toSpliced(omitted, 1)));
}
