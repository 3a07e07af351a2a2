import { InputError } from "../../../core/input-error.js";
import type { Model } from "../../../core/model.js";
import type { SamplerDefinition, SamplerOptions, Stage } from "../../../core/sampler.js";
import { samplerNamed } from "../../../samplers/registry.js";
import type { LadderTuning } from "../../../samplers/tempering/ensemble.js";
import type { Subject } from "../subject.js";

const MOST_DEFAULT_RUNGS = 512;

export function isSimulatedTempering({ name }: SamplerDefinition): boolean {
  return name === "simulated-tempering";
}

export function isParallelTempering({ name }: SamplerDefinition): boolean {
  return name === "parallel-tempering";
}

export function isTempering(sampler: SamplerDefinition): boolean {
  return isSimulatedTempering(sampler) || isParallelTempering(sampler);
}

/** An energy spreads over about √N, so this many even rungs overlap as well at every size. */
export function defaultRungs(sites: number): number {
  return Math.min(Math.ceil(Math.sqrt(sites)) + 1, MOST_DEFAULT_RUNGS);
}

/** Refuses the variants that have no gap to compute. */
export function requireFixedTempering({ swaps, rungWeights }: SamplerOptions): void {
  if (swaps === "even-odd") {
    throw new InputError("even-odd swaps are not reversible, so mixing studies random ones; leave swaps out");
  }
  if (rungWeights === "learned") {
    throw new InputError("learned rung weights differ from run to run; mixing uses the exact ones");
  }
}

/** The ladder from which the sampler itself would start, hottest first. */
export function ladderOf({ model, sampler, beta, options }: Subject): number[] {
  // Exact weights are summed here, also for models on which the simulator has to learn them.
  const { rungWeights, ...own } = options;
  if (rungWeights !== "exact") own.rungWeights = rungWeights;
  if (own.betas === undefined) own.rungs ??= defaultRungs(model.sites);
  const { betas } = sampler.create(model, beta, own).tuning as LadderTuning;
  if (betas.length < 2) throw new InputError(`${sampler.name} needs a rung below beta, ${beta}`);
  return betas;
}

/** The sampler whose move changes a replica: the subject's own, or on a ladder that of the rungs. */
export function moveOf({ sampler, options }: Subject): SamplerDefinition {
  return isTempering(sampler) ? samplerNamed(options.move ?? "metropolis") : sampler;
}

/** Whether every rung makes Metropolis updates under a Boltzmann weight. */
export function hasPlainRungs({ options: { dampening, move = "metropolis" } }: Subject): boolean {
  return !dampening && move === "metropolis";
}

/** Each rung's local move: the chain of the sampler that `move` names. */
export function localStages<State>(model: Model<State>, move: unknown, betas: number[]): Stage<State>[] {
  const { frozenChain } = samplerNamed(move ?? "metropolis") as Required<SamplerDefinition>;
  return betas.map((beta) => frozenChain(model, beta, {}).stages[0]);
}
