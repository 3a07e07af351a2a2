import { InputError } from "../../core/input-error.js";
import { withCommas } from "../../core/validate.js";
import { type Diagnosis, diagnose, MAX_DRAWS } from "../../stats/diagnose.js";
import type { Verdict } from "../../stats/verdict.js";
import { openRun } from "./stored-run.js";

/** R-hat and ESS from every stored draw, where a run's own result uses a bounded summary. */
export function diagnoseRun(folder: string): Diagnosis {
  const run = openRun(folder);
  const { observables, stored } = run.manifest;
  if (stored.draws === 0) throw new InputError(`${folder} holds no draws yet; resume it first`);
  if (stored.chains * stored.draws > MAX_DRAWS)
    throw new InputError(`at most ${withCommas(MAX_DRAWS)} draws can be diagnosed at once`);
  const series = (): Float64Array[] =>
    Array.from({ length: stored.chains }, () => new Float64Array(stored.draws));
  const values = series();
  const logWeights = stored.weighted ? series() : undefined;
  // One observable at a time, so that memory does not grow with their number.
  const parts = observables.map((name) => {
    for (const { first, chains } of run.blocks()) {
      for (const [chain, draws] of chains.entries()) {
        values[chain].set(draws.values[name], first);
        logWeights?.[chain].set(draws.logWeights, first);
      }
    }
    return diagnose(
      values.map((chain) => ({ [name]: chain })),
      { logWeights },
    );
  });
  const worst = (status: Verdict["status"]): Diagnosis | undefined =>
    parts.find(({ verdict }) => verdict.status === status);
  const estimates = Object.fromEntries(parts.flatMap((part) => Object.entries(part.estimates)));
  return { ...(worst("trapped") ?? worst("undecided") ?? parts[0]), estimates };
}
