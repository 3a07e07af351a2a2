import type { Model } from "../core/model.js";
import type { SamplerDefinition } from "../core/sampler.js";
import { samplerNamed } from "../samplers/registry.js";
import type { Request } from "./options.js";
import type { SampleResult } from "./result.js";
import { DEFAULT_SECONDS } from "./schedule.js";

const PILOT_SWEEPS = 512;
/** Pilots whose chains disagree are run again, this many times as long, while their share of the budget lasts. */
const PILOT_GROWTH = 4;
const PILOT_SHARE = 0.1;
/** A short run may give its pilots a larger share, since their first moments go to compiling. */
const SHORT_PILOT_SECONDS = 0.4;
const SHORT_PILOT_SHARE = 0.3;
/** A pilot is short, so it need only show that the chains are about to agree. */
const PILOT_RHAT = 1.1;
const LEAST_PILOT_SWEEPS = 32;
/** A cluster move costs about this many times as much per site as a kernel's local one. */
const CLUSTER_COST = 10;

export function isLongEnough({ sweeps }: SampleResult): boolean {
  return sweeps >= LEAST_PILOT_SWEEPS;
}

function chainsAgree(pilot: SampleResult): boolean {
  return isLongEnough(pilot) && Object.values(pilot.estimates).every(({ rhat }) => !(rhat > PILOT_RHAT));
}

function worstEss({ estimates }: SampleResult): number {
  return Math.min(...Object.values(estimates).map(({ ess }) => ess || Infinity));
}

/** Effective draws for each measured sweep of local moves, or for as much work. */
function efficiency(pilot: SampleResult): number {
  const { sampler, chains } = pilot.settings;
  return worstEss(pilot) / (chains * pilot.sweeps * (sampler === "metropolis" ? 1 : CLUSTER_COST));
}

export type RunPilot = (pilot: Request & { sampler: SamplerDefinition }) => Promise<SampleResult>;

/** Runs pilots of growing length until the chains of one agree, or their share of the budget is spent. */
export async function runPilots(
  model: Model,
  request: Request,
  run: RunPilot,
  clock: () => number,
): Promise<SampleResult[]> {
  const { beta, seed, threads, signal, sweeps: budget } = request;
  const whole = budget === undefined ? (request.time ?? DEFAULT_SECONDS) : Infinity;
  const seconds = Math.max(PILOT_SHARE * whole, Math.min(SHORT_PILOT_SECONDS, SHORT_PILOT_SHARE * whole));
  const pilots: SampleResult[] = [];
  const pilot = async (name: string, sweeps: number, shareOfRest: number): Promise<SampleResult> => {
    // A pilot's time is counted from the start of the whole run.
    const time = budget === undefined ? clock() + shareOfRest * Math.max(seconds - clock(), 0) : undefined;
    const sampler = samplerNamed(name);
    pilots.push(await run({ beta, seed, threads, signal, sweeps, time, sampler, samplerOptions: {} }));
    return pilots[pilots.length - 1];
  };
  for (let sweeps = Math.min(budget ?? Infinity, PILOT_SWEEPS); ; sweeps *= PILOT_GROWTH) {
    const local = await pilot("metropolis", sweeps, model.clusterStep ? 0.5 : 1);
    const isUnbeatable = chainsAgree(local) && efficiency(local) > 1 / CLUSTER_COST;
    const clusterSweeps = Math.max(Math.floor(sweeps / PILOT_GROWTH), Math.min(sweeps, LEAST_PILOT_SWEEPS));
    if (model.clusterStep && !isUnbeatable) await pilot("swendsen-wang", clusterSweeps, 1);
    const isSpent = clock() >= seconds / 2 || PILOT_GROWTH * sweeps > PILOT_SHARE * (budget ?? Infinity);
    if (pilots.some(chainsAgree) || isSpent || signal?.aborted) return pilots;
  }
}

/** The most efficient of the pilots whose chains agree. */
export function bestPilot(pilots: SampleResult[]): SampleResult | undefined {
  return pilots.filter(chainsAgree).sort((first, second) => efficiency(second) - efficiency(first))[0];
}
