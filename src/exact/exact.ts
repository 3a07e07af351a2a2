import { InputError } from "../core/input-error.js";
import type { ExactLaw, Model, Recipe } from "../core/model.js";
import { requireBeta, requireKnownKeys } from "../core/validate.js";

export interface ExactResult {
  logZ: number;
  meanEnergy: number;
  energyVariance: number;
  /** Likewise the mean of every other observable: `meanLargestShare`, for Potts. */
  [mean: `mean${string}`]: number;
}

export interface ExactOptions {
  beta: number;
  /** Adds the law of the order parameter. */
  law?: boolean;
}

export interface ExactReport extends ExactResult {
  settings: { model: Recipe | string; beta: number };
  law?: ExactLaw["orderParameter"] & { observable?: string };
}

export function meanKey(observable: string): `mean${string}` {
  return `mean${observable[0].toUpperCase()}${observable.slice(1)}`;
}

export function exactResultOf({ logZ, means, energyVariance }: ExactLaw): ExactResult {
  const named = Object.entries(means).map(([observable, mean]) => [meanKey(observable), mean]);
  return { logZ, meanEnergy: means.energy, energyVariance, ...Object.fromEntries(named) };
}

/** The partition function and exact means, by summing over classes of configurations. */
export function exact(model: Model, options: ExactOptions): ExactReport {
  requireKnownKeys(options, ["beta", "law"]);
  const beta = requireBeta(options.beta);
  if (!model.exact) throw new InputError(`no exact answer is known for ${model.description}`);
  const law = model.exact.compute(beta);
  return {
    ...exactResultOf(law),
    law: options.law ? { observable: model.orderParameter?.observable, ...law.orderParameter } : undefined,
    settings: { model: model.recipe ?? model.description, beta },
  };
}
