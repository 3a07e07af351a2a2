import type { Model } from "../core/model.js";
import { type Assessed, type Estimate, errorOfMean } from "./estimate.js";

/**
 * Estimates of the model's functions of means. Each is linearised, so that its error allows for the correlation
 * between the means. It takes the worst ESS and R-hat among the observables that it depends on.
 */
export function derivedEstimates(
  { observables, derived = {} }: Model,
  beta: number,
  assessed: Assessed[],
  betweenChains: boolean,
): Record<string, Estimate> {
  const means = Object.fromEntries(observables.map((name, index) => [name, assessed[index].estimate.mean]));
  const estimates = Object.entries(derived).map(([name, formula]): [string, Estimate] => {
    const slopes = observables.map((observable, index) => {
      const { mean, mcse } = assessed[index].estimate;
      const moved = (by: number): number => formula({ ...means, [observable]: mean + by }, beta);
      return (moved(mcse) - moved(-mcse)) / (2 * mcse) || 0;
    });
    const residuals = assessed[0].residuals.map((blocks, chain) =>
      blocks.map((_, block) =>
        slopes.reduce((sum, slope, index) => sum + slope * assessed[index].residuals[chain][block], 0),
      ),
    );
    const inputs = assessed.filter((_, index) => slopes[index] !== 0).map(({ estimate }) => estimate);
    const estimate = {
      mean: formula(means, beta),
      mcse: inputs.length === 0 ? 0 : errorOfMean(residuals, betweenChains).mcse,
      sd: Number.NaN,
      ess: Math.min(...inputs.map(({ ess }) => ess)),
      rhat: Math.max(...inputs.map(({ rhat }) => rhat)),
    };
    return [name, estimate];
  });
  return Object.fromEntries(estimates);
}
