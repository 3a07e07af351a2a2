import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import { type Decay, fitDecay, LEAST_SIZES } from "./decay.js";
import { mixing } from "./mixing.js";
import type { MixingOptions } from "./options.js";
import type { MixingResult } from "./result.js";

const FITTED = [
  "log10Gap",
  "log10SymmetricGap",
  "log10GapUpperBound",
  "log10BandConductance",
  "log10Conductance",
  "log10EscapeSteps",
  "mixingSteps",
] as const;

export type FittedField = (typeof FITTED)[number];

export interface MixingBySize {
  /** From the smallest model to the largest. */
  rows: MixingResult[];
  /** For each figure that is known at three sizes or more. */
  fits: Partial<Record<FittedField, Decay>>;
}

/** `mixing` on one model at several sizes, with a fit of how each figure changes. */
export function mixingBySize<State>(models: Model<State>[], options: MixingOptions = {}): MixingBySize {
  const largestFirst = models.toSorted((first, second) => second.sites - first.sites);
  const repeated = largestFirst.find(({ sites }, index) => sites === largestFirst[index + 1]?.sites);
  if (repeated) throw new InputError(`the size ${repeated.sites} is listed twice`);
  // In this order, a size past the limit is refused before any work is done.
  const rows = largestFirst.map((model) => mixing(model, options)).reverse();

  const fits: MixingBySize["fits"] = {};
  for (const field of FITTED) {
    const log10Of = (row: MixingResult): number =>
      field === "mixingSteps" ? Math.log10(row[field] ?? 0) : (row[field] ?? Number.NaN);
    const known = rows.filter((row) => Number.isFinite(log10Of(row)));
    const sizes = known.map(({ sites }) => sites);
    if (known.length >= LEAST_SIZES) fits[field] = fitDecay(sizes, known.map(log10Of));
  }
  return { rows, fits };
}
