import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import { isTarget } from "../core/path.js";
import { Random, seededWords } from "../core/random.js";
import type { Sampler } from "../core/sampler.js";
import { emptyTrace } from "../stats/trace.js";
import { ANNEALED, ANNEALED_PROBES, anneal, gainsFromAnnealing } from "./annealing.js";
import type { Request } from "./options.js";
import type { Group } from "./slice.js";

const MOST_BYTES = 16 * 2 ** 30;

export type StageName = "tuning" | "warming up" | "measuring";

export interface RunStage {
  name: StageName;
  /** The stage ends after so many draws of each chain, or at the deadline, whichever comes first. */
  draws: number;
  /** In seconds since the run began. */
  deadline: number;
  done: number;
  startedAt: number;
}

/** All of a run, as plain data. */
export interface RunState {
  stage: RunStage;
  /** The draws of each chain that the coming or current measuring is to make. */
  plannedDraws: number;
  tuning: unknown;
  /** The budget ended the tuning before it had settled. */
  isTuningCut?: boolean;
  chains: Group[];
  /** Chains from the phases that no measured chain starts in. They rest while the others are measured. */
  probes: Group[];
  /** The random words with which each chain's streamed states become configurations. */
  configurationWords: Int32Array[];
  updates: number;
  steps?: number;
  /** Wall time spent on those updates. */
  seconds: number;
}

/** The phase in which each measured chain and each probe starts. */
export function plannedStarts(
  model: Model,
  sampler: Sampler,
  request: Request,
): [chains: string[], probes: string[]] {
  const count = request.chains ?? sampler.defaultChains;
  const dealt = (phases: readonly string[], length: number): string[] =>
    Array.from({ length }, (_, chain) => phases[chain % phases.length]);
  const chains = dealt(request.start ? [request.start] : model.starts, count);
  const untried =
    sampler.independent || (sampler.weighsPhases && isTarget(model))
      ? []
      : model.starts.filter((phase) => !chains.includes(phase));
  const probes =
    untried.length > 0
      ? dealt(untried, Math.max(Math.min(count, sampler.defaultChains), untried.length))
      : [];

  if (sampler.staysAtTarget && gainsFromAnnealing(model)) probes.push(...dealt([ANNEALED], ANNEALED_PROBES));

  const most = Math.floor(MOST_BYTES / (sampler.bytesPerChain ?? 1)) - probes.length;
  if (count > most)
    throw new InputError(`${count} chains would pass the memory limit of 16 GB, which ${most} fit in`);
  return [chains, probes];
}

/** Streams are numbered by batch, so a chain's draws do not depend on the thread that makes them. */
function startGroups(
  model: Model,
  sampler: Sampler,
  request: Request,
): Pick<RunState, "chains" | "probes" | "updates"> {
  let stream = 0;
  let updates = 0;
  const [chains, probes] = plannedStarts(model, sampler, request).map((phases) => {
    const groups: Group[] = [];
    for (let first = 0; first < phases.length; first += sampler.chainsPerBatch) {
      const starts = phases.slice(first, first + sampler.chainsPerBatch);
      const random = new Random(seededWords(request.seed, stream++));
      const states = starts.map((phase) => model.start(phase === ANNEALED ? model.starts[0] : phase, random));
      const toCool = states.filter((_, chain) => starts[chain] === ANNEALED);
      if (toCool.length > 0) updates += anneal(model, toCool, request, random);
      const traces = starts.map(() => emptyTrace(model.observables.length, model.orderParameter?.count ?? 0));
      groups.push({
        batch: sampler.start(states, random),
        randomWords: random.words,
        firstChain: first,
        starts,
        traces,
        best: { energy: Infinity },
      });
    }
    return groups;
  });
  return { chains, probes, updates };
}

/** A run that has yet to enter its first stage. */
export function startState(model: Model, sampler: Sampler, request: Request): RunState {
  const startedAt = performance.now();
  const groups = startGroups(model, sampler, request);
  const chains = groups.chains.flatMap(({ starts }) => starts).length;
  return {
    stage: { name: "tuning", draws: 0, deadline: 0, done: 0, startedAt: 0 },
    plannedDraws: 0,
    tuning: sampler.tuning,
    ...groups,
    configurationWords: configurationRandoms(request.seed, chains).map(({ words }) => words),
    seconds: groups.updates > 0 ? (performance.now() - startedAt) / 1000 : 0,
  };
}

/** Random streams for turning each chain's states into configurations, apart from those that move it. */
export function configurationRandoms(seed: number, chains: number): Random[] {
  return Array.from({ length: chains }, (_, chain) => new Random(seededWords(seed, -1 - chain)));
}
