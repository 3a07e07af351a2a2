import type { Model } from "../core/model.js";
import type { Random } from "../core/random.js";
import { walkersFor } from "../core/walkers.js";
import { Boltzmann } from "../core/weight.js";
import type { Request } from "./options.js";
import { DEFAULT_SECONDS } from "./schedule.js";

/** The name of the start of a probe that was cooled from infinite temperature. */
export const ANNEALED = "annealed";
export const ANNEALED_PROBES = 16;
/** In a larger rugged model, stuck chains land in different valleys and disagree among themselves. */
const MOST_SITES = 1024;
const MOST_UPDATES = 2 ** 14;
const BUDGET_SHARE = 0.05;
const LEAST_SWEEPS = 256;
const STEPS = 32;

/** Whether the model may have valleys that none of its starts leads to. A plain ferromagnet has none. */
export function isRugged(model: Model): boolean {
  return model.describeBest !== undefined && !(model.clusterStep && model.symmetry);
}

export function gainsFromAnnealing(model: Model): boolean {
  return isRugged(model) && model.sites <= MOST_SITES;
}

/** Cools states in place from β = 0 to the run's, within a share of its budget. Returns the updates made. */
export function anneal(model: Model, states: unknown[], request: Request, random: Random): number {
  const { beta, sweeps, time = DEFAULT_SECONDS } = request;
  const weights = Array.from({ length: STEPS }, (_, step) => new Boltzmann(beta * (step / (STEPS - 1)) ** 2));
  const walkers = walkersFor(model, { rule: "metropolis", weights, capacity: states.length });
  const length = Math.max(Math.min(MOST_UPDATES / model.sites, sweeps ?? Infinity), LEAST_SWEEPS);
  const milliseconds =
    sweeps === undefined ? (1000 * BUDGET_SHARE * time * states.length) / ANNEALED_PROBES : Infinity;
  const startedAt = performance.now();
  let updates = 0;
  walkers.load(states);
  for (let sweep = 1, progress = 0; progress < 1; sweep++) {
    for (const walker of states.keys()) walkers.assign(walker, Math.floor(STEPS * progress));
    updates += walkers.sweep(random);
    progress = Math.max(sweep / length, (performance.now() - startedAt) / milliseconds);
  }
  walkers.unload();
  return updates;
}
