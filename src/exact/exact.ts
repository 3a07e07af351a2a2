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

function meanKey(observable: string): `mean${string}` {
  return `mean${observable[0].toUpperCase()}${observable.slice(1)}`;
}

/** The exact value of an observable's mean, or of a derived quantity, if it is known. */
export function exactValue(result: ExactResult | undefined, name: string): number | undefined {
  const values = result as Record<string, number> | undefined;
  return values?.[meanKey(name)] ?? values?.[name];
}

export function exactResultOf(
  model: Model,
  beta: number,
  { logZ, means, energyVariance }: ExactLaw,
): ExactResult {
  const named = Object.entries(means).map(([observable, mean]) => [meanKey(observable), mean]);
  const derived = Object.entries(model.derived ?? {}).map(([name, formula]) => [name, formula(means, beta)]);
  const known = [...named, ...derived].filter(([, value]) => Number.isFinite(value));
  return { logZ, meanEnergy: means.energy, energyVariance, ...Object.fromEntries(known) };
}

/** The partition function and exact means, by summing over classes of configurations. */
export function exact(model: Model, options: ExactOptions): ExactReport {
  requireKnownKeys(options, ["beta", "law"]);
  const beta = requireBeta(options.beta);
  if (!model.exact) throw new InputError(`no exact answer is known for ${model.description}`);
  const law = model.exact.compute(beta);
  return {
    ...exactResultOf(model, beta, law),
    law:
      options.law && law.orderParameter
        ? { observable: model.orderParameter?.observable, ...law.orderParameter }
        : undefined,
    settings: { model: model.parameters ?? model.recipe ?? model.description, beta },
  };
}
