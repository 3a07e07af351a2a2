import type { Binning, ExactLaw, Recipe } from "../core/model.js";
import type { SamplerReport } from "../core/sampler.js";
import { type ExactResult, exactResultOf } from "../exact/exact.js";
import { derivedEstimates } from "../stats/derived.js";
import {
  type DrawPool,
  type Marginal,
  marginalOf,
  pooledMomentsOf,
  type Reweighted,
  reweight,
  type Statistic,
} from "../stats/draw-pool.js";
import { assess, type Estimate, pooledHistogram } from "../stats/estimate.js";
import { binOf, thinnedPool } from "../stats/trace.js";
import type { Verdict } from "../stats/verdict.js";
import type { Evidence, StartedTrace } from "./checks/evidence.js";
import type { Engine } from "./engine.js";
import { judge } from "./judge.js";
import { configurationRandoms } from "./run-state.js";
import type { Group } from "./slice.js";

const STRETCHES_PER_CHAIN = 4;

export interface Settings {
  model: Recipe | string;
  beta: number;
  sampler: string;
  seed: number;
  chains: number;
  /** A phase, or "dispersed". */
  start: string;
  sweeps?: number;
  time?: number;
  exactCheck: boolean;
  /** The sampler's own options. */
  [option: string]: unknown;
}

/** The law of the order parameter: the mass of each bin. */
export interface Histogram extends Binning {
  sampled: Float64Array;
  exact?: Float64Array;
}

export interface SampleResult extends Pick<SamplerReport, "logZ" | "densityOfStates" | "modes"> {
  verdict: Verdict;
  estimates: Record<string, Estimate>;
  /** The lowest-energy state seen in any stage, for models that pose a search problem. */
  best?: { energy: number; [term: string]: unknown };
  /** Quantiles and a histogram of each observable, from up to 2,048 evenly spaced draws of each chain. */
  marginals?: Record<string, Marginal>;
  reweighted?: Reweighted[];
  settings: Settings;
  /** Which sampler auto chose, and why. */
  choice?: { sampler: string; reason: string };
  /** The measured sweeps of each chain. */
  sweeps: number;
  /** Real proposals or density evaluations, of all replicas, in all stages. */
  updates: number;
  /** Steps of the paper's chain R. */
  steps?: number;
  /** The wall time of those updates. */
  seconds: number;
  cancelled: boolean;
  /** Figures particular to the sampler. */
  details: Record<string, unknown>;
  /** Present if the run was checked against it. */
  exact?: ExactResult;
  histogram?: Histogram;
  /** Each chain's last configuration, on request. */
  configurations?: ArrayLike<number>[];
}

function startedTraces(groups: Group[]): StartedTrace[] {
  return groups.flatMap(({ starts, traces }) =>
    traces.map((trace, chain) => ({ start: starts[chain], trace })),
  );
}

function binnedLaw(binning: Binning, { orderParameter }: ExactLaw): Float64Array | undefined {
  if (!orderParameter) return undefined;
  const masses = new Float64Array(binning.count);
  orderParameter.values.forEach((value, index) => {
    masses[binOf(binning, value)] += orderParameter.probabilities[index];
  });
  return masses;
}

function lastConfigurations({ model, sampler, request, state }: Engine): ArrayLike<number>[] {
  const states = state.chains.flatMap(({ batch, starts }) =>
    starts.map((_, chain) => sampler.current(batch, chain)),
  );
  const randoms = configurationRandoms(request.seed, states.length);
  return states.map((last, chain) => model.configuration(last, randoms[chain]));
}

function bestOf({ model, state }: Engine): SampleResult["best"] {
  const records = [...state.chains, ...state.probes].map(({ best }) => best);
  const best = records.reduce((lowest, next) => (next.energy < lowest.energy ? next : lowest));
  return model.describeBest && { energy: best.energy, ...model.describeBest(best.state) };
}

/** Marginals come from the target's own draws; reweighting uses those of all temperatures if there are any. */
function fromPool(
  { model, request }: Engine,
  own: DrawPool,
  wide = own,
): Pick<SampleResult, "marginals" | "reweighted"> {
  const { observables, derived = {} } = model;
  const reweighted = request.reweight?.map((beta) => {
    const named = (means: Float64Array): Record<string, number> =>
      Object.fromEntries(observables.map((name, index) => [name, means[index]]));
    const statistics: Statistic[] = [
      ...observables.map((name, index): Statistic => [name, (means) => means[index]]),
      ...Object.entries(derived).map(
        ([name, formula]): Statistic => [name, (means) => formula(named(means), beta)],
      ),
    ];
    return { beta, ...reweight(wide, beta - request.beta, statistics) };
  });
  const marginals = observables.map((name, index) => [name, marginalOf(own.columns[index], own.logWeights)]);
  return { marginals: Object.fromEntries(marginals), reweighted };
}

/** The estimates and the verdict of a run, as it stands. */
export function resultOf(engine: Engine, exact: ExactLaw | undefined, isFinal = true): SampleResult {
  const { model, definition, sampler, request, state } = engine;
  const { beta, seed, sweeps, time } = request;
  // Only a fault in a user's target leaves chains of different lengths.
  const chains = startedTraces(state.chains).filter(
    ({ trace }, _, all) => trace.draws === all[0].trace.draws,
  );
  const traces = chains.map(({ trace }) => trace);
  const binning = model.orderParameter;
  const histogram = binning && {
    ...binning,
    sampled: pooledHistogram(traces),
    exact: exact && binnedLaw(binning, exact),
  };
  const assessed = model.observables.map((_, observable) =>
    assess(traces, observable, sampler.hasMemory === true),
  );
  const drawsPerSweep = sampler.drawsPerSweep ?? 1;
  const best = bestOf(engine);
  const evidence: Evidence = {
    model,
    beta,
    bestEnergy: best?.energy,
    chains,
    probes: startedTraces(state.probes),
    assessed,
    histogram,
    exact,
    drawsPerSweep,
    isTuningCut: state.isTuningCut,
  };

  const hasMeasured = state.stage.name === "measuring" && !engine.fault;
  const batches = state.chains.map(({ batch }) => batch);
  const {
    checks = [],
    details = {},
    pool,
    ...estimated
  } = (hasMeasured && sampler.report?.(state.tuning, batches)) || {};
  return {
    verdict: hasMeasured
      ? judge({ ...evidence, logZ: estimated.logZ, pooled: pool && pooledMomentsOf(pool) }, sampler, checks)
      : {
          status: "undecided",
          reason: `the run was stopped while still ${state.stage.name}.`,
        },
    estimates: {
      ...Object.fromEntries(model.observables.map((name, index) => [name, assessed[index].estimate])),
      ...derivedEstimates(model, beta, assessed, sampler.hasMemory === true),
    },
    ...estimated,
    best,
    ...(isFinal && fromPool(engine, thinnedPool(traces, sampler.hasMemory ? 1 : STRETCHES_PER_CHAIN), pool)),
    settings: {
      model: model.parameters ?? model.recipe ?? model.description,
      beta,
      sampler: definition.name,
      ...sampler.settings,
      seed,
      chains: chains.length,
      start: request.start ?? "dispersed",
      sweeps,
      time,
      exactCheck: exact !== undefined,
    },
    sweeps: state.stage.name === "measuring" ? traces[0].draws / drawsPerSweep : 0,
    updates: state.updates,
    steps: state.steps,
    seconds: state.seconds,
    cancelled: request.signal?.aborted ?? false,
    details,
    exact: exact && exactResultOf(model, beta, exact),
    histogram,
    configurations: request.configurations ? lastConfigurations(engine) : undefined,
  };
}
