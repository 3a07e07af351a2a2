import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
import { isTarget } from "../../core/path.js";
import type { SamplerDefinition } from "../../core/sampler.js";
import { requireBeta, requireChoice, requireInteger, requireNumber } from "../../core/validate.js";
import { SAMPLERS, samplerNamed } from "../../samplers/registry.js";
import type { Subject } from "./subject.js";
import { isTempering, requireFixedTempering } from "./tempering/ladder.js";

export const MEASURE_NAMES = ["gap", "bound", "conductance", "escape", "distance", "bias"] as const;
const OWN_OPTIONS = ["sampler", "beta", "measure", "levels", "sitesPerLevel", "escapeTo"];
const MOST_LEVELS = 1e6;

export type MeasureName = (typeof MEASURE_NAMES)[number];

export interface MixingOptions {
  /** A sampler's name (default: metropolis), or a definition of your own that has a `frozenChain`. */
  sampler?: string | SamplerDefinition;
  /** Multicanonical has no use for it. */
  beta?: number;
  /** Default: the gap; for parallel tempering, the bound, and the gap too where it is within reach. */
  measure?: MeasureName | MeasureName[];
  /** The number of energy bands, and of the levels of ebbers-lowe. */
  levels?: number;
  /** Sets `levels` to the number of sites over this, rounded up. */
  sitesPerLevel?: number;
  /** The order parameter at which an escape ends (default: ⅔), or the energy for a model without one. */
  escapeTo?: number;
  /** The sampler's own options, such as `memory`, `rungs` or `betas`. */
  [option: string]: unknown;
}

export function hasMatrix(sampler: SamplerDefinition): boolean {
  return sampler.frozenChain !== undefined || isTempering(sampler);
}

function requireMatrix(sampler: SamplerDefinition): void {
  if (hasMatrix(sampler)) return;
  const reason = sampler.whyNotFrozen ?? "its definition has no frozenChain";
  throw new InputError(`${sampler.name} has no fixed transition matrix to analyse: ${reason}`);
}

function requireOwnOptions(sampler: SamplerDefinition, options: MixingOptions): void {
  const known = [...OWN_OPTIONS, ...Object.keys(sampler.options ?? {})];
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || known.includes(name)) continue;
    const owner = SAMPLERS.find((other) => Object.hasOwn(other.options ?? {}, name));
    if (owner) throw new InputError(`${name} is an option of ${owner.name}, not of ${sampler.name}`);
    requireChoice("option", name, known);
  }
  if (options.archive !== undefined && options.archive !== "full") {
    throw new InputError(
      "only a full archive gives a fixed transition matrix; leave archive out, or make it full",
    );
  }
}

export function definitionOf(named: string | SamplerDefinition): SamplerDefinition {
  if (named === "auto") throw new InputError("auto chooses a sampler by running it; name the one to analyse");
  return typeof named === "object" && named !== null ? named : samplerNamed(named);
}

/** One sampler's share of the options given for several. An option of none of them stays, and is refused later. */
export function optionsOf(
  sampler: SamplerDefinition,
  all: SamplerDefinition[],
  options: MixingOptions,
): MixingOptions {
  const isOwn = (name: string): boolean => {
    const owners = all.filter((other) => Object.hasOwn(other.options ?? {}, name));
    return OWN_OPTIONS.includes(name) || owners.length === 0 || owners.includes(sampler);
  };
  return { ...Object.fromEntries(Object.entries(options).filter(([name]) => isOwn(name))), sampler };
}

export function subjectFrom(model: Model, options: MixingOptions): Subject {
  const { sampler: named = "metropolis", beta, measure: _, escapeTo, sitesPerLevel, ...own } = options;
  if (isTarget(model) && !model.classes) {
    throw new InputError(
      `the states of ${model.description} cannot be listed; sample it, or give mixing its transition matrix`,
    );
  }
  const sampler = definitionOf(named);
  requireMatrix(sampler);
  requireOwnOptions(sampler, options);
  requireFixedTempering(options);
  if (sitesPerLevel !== undefined) {
    if (own.levels !== undefined) throw new InputError("give levels or sitesPerLevel, not both");
    own.levels = Math.ceil(model.sites / requireNumber("sitesPerLevel", sitesPerLevel, 1e-3, 1e6));
  }
  return {
    model: model as Model<PackedState>,
    sampler,
    beta: requireBeta(sampler.ignoresBeta ? (beta ?? 0) : beta),
    options: own,
    levels: own.levels === undefined ? undefined : requireInteger("levels", own.levels, 1, MOST_LEVELS),
    escapeTo: escapeTo === undefined ? undefined : requireNumber("escapeTo", escapeTo, -1e300, 1e300),
  };
}

export function measuresFrom(measure: MeasureName | MeasureName[]): MeasureName[] {
  const names = [measure].flat().map((name) => requireChoice("measure", name, MEASURE_NAMES));
  if (names.length === 0) throw new InputError(`name a measure: ${MEASURE_NAMES.join(", ")}`);
  return MEASURE_NAMES.filter((name) => names.includes(name));
}
