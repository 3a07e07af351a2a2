import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import type { SamplerDefinition } from "../../core/sampler.js";
import { Analysis, requireSomeFigure } from "./analysis.js";
import { type Decay, fitDecay, LEAST_SIZES } from "./decay.js";
import { definitionOf, type MixingOptions, optionsOf } from "./options.js";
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
  /** The model, without its size. */
  description: string;
  /** From the smallest model to the largest. */
  rows: MixingResult[];
  /** For each figure that is known at three sizes or more. */
  fits: Partial<Record<FittedField, Decay>>;
}

export interface MixingBySampler {
  samplers: Record<string, MixingBySize>;
}

export interface MixingBySamplerOptions extends MixingOptions {
  /** Each takes those of the other options that are its own. */
  samplers: (string | SamplerDefinition)[];
}

function requireDistinct(noun: string, items: (string | number)[]): void {
  if (items.length === 0) throw new InputError(`list at least one ${noun}`);
  const repeated = items.find((item, index) => items.indexOf(item) < index);
  if (repeated !== undefined) throw new InputError(`the ${noun} ${repeated} is listed twice`);
}

function analysesOf(models: Model[], options: MixingOptions): Analysis[] {
  requireDistinct(
    "size",
    models.map(({ sites }) => sites),
  );
  return models
    .toSorted((first, second) => first.sites - second.sites)
    .map((model) => new Analysis(model, options));
}

/** By default, a gap out of reach brings in the bound at every size, so that each curve is of one kind. */
function takeMeasures(analyses: Analysis[], { measure }: MixingOptions): void {
  for (const analysis of analyses) analysis.takeWithinReach();
  if (measure !== undefined || !analyses.some(({ refusals }) => refusals.has("gap"))) return;
  for (const analysis of analyses) if (!analysis.names.includes("bound")) analysis.takeWithinReach(["bound"]);
}

function fitted([{ description }]: Model[], analyses: Analysis[]): MixingBySize {
  const rows = analyses.map(({ result }) => result);
  const fits: MixingBySize["fits"] = {};
  for (const field of FITTED) {
    const log10Of = (row: MixingResult): number =>
      field === "mixingSteps" ? Math.log10(row[field] ?? 0) : (row[field] ?? Number.NaN);
    const known = rows.filter((row) => Number.isFinite(log10Of(row)));
    const sizes = known.map(({ sites }) => sites);
    if (known.length >= LEAST_SIZES) fits[field] = fitDecay(sizes, known.map(log10Of));
  }
  return { description: description.replace(/, N = [\d,]*\d/, ""), rows, fits };
}

/** `mixing` on one model at several sizes, with a fit of how each figure changes. */
export function mixingBySize<State>(models: Model<State>[], options: MixingOptions = {}): MixingBySize {
  const analyses = analysesOf(models, options);
  takeMeasures(analyses, options);
  requireSomeFigure(analyses);
  return fitted(models, analyses);
}

/** `mixingBySize` for each of several samplers. */
export function mixingBySampler<State>(
  models: Model<State>[],
  options: MixingBySamplerOptions,
): MixingBySampler {
  const { samplers, ...shared } = options ?? {};
  if (!Array.isArray(samplers) || shared.sampler !== undefined)
    throw new InputError("list the samplers to compare in the option samplers");
  const definitions = samplers.map(definitionOf);
  requireDistinct(
    "sampler",
    definitions.map(({ name }) => name),
  );
  const tables = definitions.map((sampler) => analysesOf(models, optionsOf(sampler, definitions, shared)));
  for (const analyses of tables) takeMeasures(analyses, shared);
  requireSomeFigure(tables.flat());
  return {
    samplers: Object.fromEntries(definitions.map(({ name }, index) => [name, fitted(models, tables[index])])),
  };
}
