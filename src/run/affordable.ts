import type { Costly, Model } from "../core/model.js";
import type { Request } from "./options.js";
import { DEFAULT_SECONDS } from "./schedule.js";

const ALWAYS_AFFORDABLE_SECONDS = 0.25;
const BUDGET_SHARE = 0.25;
/** A sweep of one site of all the chains, roughly. */
const SECONDS_PER_SITE = 3e-8;

/** Whether exact work is small beside the run. It reads no clock, so a budget of sweeps stays reproducible. */
export function isAffordable<Result>(
  work: Costly<Result> | undefined,
  model: Model,
  { sweeps, time }: Request,
): work is Costly<Result> {
  const budget = time ?? (sweeps === undefined ? DEFAULT_SECONDS : sweeps * model.sites * SECONDS_PER_SITE);
  const allowed = Math.min(Math.max(ALWAYS_AFFORDABLE_SECONDS, BUDGET_SHARE * budget), DEFAULT_SECONDS);
  return work !== undefined && work.seconds <= allowed;
}
