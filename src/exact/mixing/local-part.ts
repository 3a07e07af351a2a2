import { InputError } from "../../core/input-error.js";
import type { PackedState } from "../../core/packed-state.js";
import type { MetropolisPart, Stage } from "../../core/sampler.js";
import { type Bands, BandWeight } from "../../core/weight.js";
import { localStage } from "../../samplers/local.js";
import { requireBands } from "../../samplers/require-bands.js";
import { freeze, viewed } from "./freeze.js";
import type { Subject } from "./subject.js";
import { hasPlainRungs, isParallelTempering, isTempering } from "./tempering/ladder.js";

/** The one stage of a chain that can change the band. */
export interface LocalPart<State> {
  stage: Stage<State>;
  logWeight(energy: number, state: State): number;
  bands: Bands;
  /** The share of the chain's steps in which the stage has its turn. */
  share: number;
  /** Present if the stage is a Metropolis update under this weight, which can be summed without replaying it. */
  metropolis?: MetropolisPart["weight"];
}

export function boundBands({ model, levels }: Subject): Bands {
  return requireBands("the bound", model, levels);
}

export function fromMetropolis<State extends PackedState>(
  subject: Subject<State>,
  { weight, share = 1, bands = boundBands(subject) }: MetropolisPart,
): LocalPart<State> {
  const logWeight = (energy: number): number =>
    weight instanceof BandWeight ? weight.bandLogWeights[bands.of(energy)] : -weight.beta * energy;
  const stage = localStage(subject.model, "metropolis", weight);
  return { stage, logWeight, bands, share, metropolis: weight };
}

export function localPart<State extends PackedState>(subject: Subject<State>): LocalPart<State> {
  const { model, sampler, beta, options } = viewed(subject);
  if (sampler.metropolisPart) return fromMetropolis(subject, sampler.metropolisPart(model, beta, options));
  if (isParallelTempering(sampler))
    throw new InputError("the bound for parallel-tempering needs the metropolis move");
  const bands = boundBands(subject);
  const { stages, logWeight } = freeze(subject);
  if (stages.length === 1) return { stage: stages[0], logWeight, bands, share: 1 };
  throw new InputError(
    `the bound needs a chain in which one stage changes the band, which ${sampler.name} is not`,
  );
}

/** Whether the local part is summed without replay. */
export function isPlainMetropolis(subject: Subject): boolean {
  return isTempering(subject.sampler) ? hasPlainRungs(subject) : subject.sampler.metropolisPart !== undefined;
}
