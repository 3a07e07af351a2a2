import type { ExactLaw, Model } from "../core/model.js";
import type { SamplerDefinition } from "../core/sampler.js";
import { samplerNamed } from "../samplers/registry.js";
import { isAffordable } from "./affordable.js";
import { chooseSampler } from "./auto.js";
import type { Checkpoint, PilotSummary } from "./checkpoint.js";
import { Engine } from "./engine.js";
import { definitionOf, type Request, requestOf, requireOptionsApply, type SampleOptions } from "./options.js";
import { resultOf, type SampleResult } from "./result.js";
import { TargetError } from "./target-error.js";

type Clock = () => number;

function startClock(elapsed = 0): Clock {
  const start = performance.now();
  return () => elapsed + (performance.now() - start) / 1000;
}

/** The exact law, if the run is to be checked against it. */
function lawToCheck(model: Model, request: Request): ExactLaw | undefined {
  if (request.exactCheck === false || !isAffordable(model.exact, model, request)) return undefined;
  return model.exact.compute(request.beta);
}

async function runSampler(
  model: Model,
  definition: SamplerDefinition,
  request: Request,
  runClock: Clock,
  law: () => ExactLaw | undefined,
  pilots?: PilotSummary,
): Promise<SampleResult> {
  const { keeper, sweeps, time } = request;
  const sampler = definition.create(model, request.beta, request.samplerOptions);
  const exact = law();
  // A resumed run has paid for the exact law already.
  const clock = keeper?.saved ? startClock(keeper.saved.elapsed) : runClock;
  const engine = new Engine(model, definition, sampler, request, clock);
  const { state } = engine;
  const checkpoint = (): Checkpoint => {
    const measuredSweeps =
      state.stage.name === "measuring" ? state.stage.done / (sampler.drawsPerSweep ?? 1) : 0;
    return { sampler: definition.name, pilots, sweeps, time, elapsed: clock(), measuredSweeps, state };
  };
  await engine.run(
    () => resultOf(engine, exact, false).verdict.status === "mixed",
    () => keeper?.pass(checkpoint()),
  );
  if (engine.fault) throw new TargetError(engine.fault, resultOf(engine, exact));
  keeper?.end(checkpoint());
  const result = resultOf(engine, exact);
  if (!pilots) return result;
  return {
    ...result,
    settings: { ...result.settings, sampler: "auto" },
    choice: { sampler: definition.name, reason: pilots.reason },
    updates: result.updates + pilots.updates,
    seconds: result.seconds + pilots.seconds,
  };
}

/** Runs a checked request. The law is asked for once the sampler has accepted its options. */
export async function runRequest(
  model: Model,
  request: Request,
  law: () => ExactLaw | undefined = () => lawToCheck(model, request),
): Promise<SampleResult> {
  const clock = startClock();
  const saved = request.keeper?.saved;
  const known = request.sampler ?? (saved && samplerNamed(saved.sampler));
  if (known) return runSampler(model, known, request, clock, law, saved?.pilots);

  const { definition, reason, pilots } = await chooseSampler(
    model,
    request,
    (trial) => runSampler(model, trial.sampler, { ...trial, keeper: undefined }, clock, () => undefined),
    clock,
  );
  const total = (cost: "updates" | "seconds"): number => pilots.reduce((sum, pilot) => sum + pilot[cost], 0);
  // Pilots that were cut short may have chosen another sampler than whole ones would, so nothing is kept.
  const unkept = pilots.some(({ cancelled }) => cancelled) && { keeper: undefined, onDraws: undefined };
  const summary = { reason, updates: total("updates"), seconds: total("seconds") };
  return runSampler(model, definition, { ...request, ...unkept }, clock, law, summary);
}

/** Checks the options of a run of one sampler. */
export function sampleRequest(model: Model, options: SampleOptions): Request {
  requireOptionsApply(options, [definitionOf(options.sampler)]);
  return requestOf(model, options);
}

/** Samples a model, and returns estimates with error bars and a verdict on whether to believe them. */
export async function sample(model: Model, options: SampleOptions = {}): Promise<SampleResult> {
  return runRequest(model, sampleRequest(model, options));
}
