import type { ExactLaw, Model } from "../core/model.js";
import type { SamplerDefinition } from "../core/sampler.js";
import { isAffordable } from "./affordable.js";
import { chooseSampler } from "./auto.js";
import { Engine } from "./engine.js";
import { definitionOf, type Request, requestOf, requireOptionsApply, type SampleOptions } from "./options.js";
import { resultOf, type SampleResult } from "./result.js";
import { TargetError } from "./target-error.js";

type Clock = () => number;

function startClock(): Clock {
  const start = performance.now();
  return () => (performance.now() - start) / 1000;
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
  clock: Clock,
  law: () => ExactLaw | undefined,
): Promise<SampleResult> {
  const sampler = definition.create(model, request.beta, request.samplerOptions);
  const exact = law();
  const engine = new Engine(model, definition, sampler, request, clock);
  await engine.run(() => resultOf(engine, exact, false).verdict.status === "mixed");
  if (engine.fault) throw new TargetError(engine.fault, resultOf(engine, exact));
  return resultOf(engine, exact);
}

/** Runs a checked request. The law is asked for once the sampler has accepted its options. */
export async function runRequest(
  model: Model,
  request: Request,
  law: () => ExactLaw | undefined,
): Promise<SampleResult> {
  const clock = startClock();
  if (request.sampler) return runSampler(model, request.sampler, request, clock, law);

  const { definition, reason, pilots } = await chooseSampler(model, request, (trial) =>
    runSampler(model, trial.sampler, trial, clock, () => undefined),
  );
  const result = await runSampler(model, definition, request, clock, law);
  return {
    ...result,
    settings: { ...result.settings, sampler: "auto" },
    choice: { sampler: definition.name, reason },
    updates: pilots.reduce((sum, pilot) => sum + pilot.updates, result.updates),
    seconds: pilots.reduce((sum, pilot) => sum + pilot.seconds, result.seconds),
  };
}

/** Samples a model, and returns estimates with error bars and a verdict on whether to believe them. */
export async function sample(model: Model, options: SampleOptions): Promise<SampleResult> {
  requireOptionsApply(options, [definitionOf(options.sampler)]);
  const request = requestOf(model, options);
  return runRequest(model, request, () => lawToCheck(model, request));
}
