import { InputError } from "../../core/input-error.js";
import type { PackedState } from "../../core/packed-state.js";
import type { Stage } from "../../core/sampler.js";
import { type Bands, Boltzmann } from "../../core/weight.js";
import { Ladder } from "../../samplers/ebbers-lowe/ladder.js";
import { localStage } from "../../samplers/local.js";
import { requireBands } from "../../samplers/require-bands.js";
import { freeze } from "./freeze.js";
import type { Subject } from "./subject.js";
import { hasPlainRungs, isTempering } from "./tempering/ladder.js";

/** The one stage of a chain that can change the band. */
export interface LocalPart<State> {
  stage: Stage<State>;
  logWeight(energy: number, state: State): number;
  bands: Bands;
  /** The share of the chain's steps in which the stage has its turn. */
  share: number;
  /** Present if the stage is a Metropolis update at this beta, which can be summed without replaying it. */
  metropolisBeta?: number;
}

export function boundBands({ model, levels }: Subject): Bands {
  return requireBands("the bound", model, levels);
}

export function metropolisPart<State extends PackedState>(
  { model, beta }: Subject<State>,
  bands: Bands,
  share: number,
): LocalPart<State> {
  const stage = localStage(model, "metropolis", new Boltzmann(beta));
  return { stage, logWeight: (energy: number) => -beta * energy, bands, share, metropolisBeta: beta };
}

export function localPart<State extends PackedState>(subject: Subject<State>): LocalPart<State> {
  const { model, sampler, beta, options } = subject;
  if (sampler.name === "ebbers-lowe") {
    const ladder = new Ladder(model, beta, options);
    if (ladder.memory !== "distinct-literal")
      return metropolisPart(subject, ladder.bands, 1 / (ladder.levels + 1));
    throw new InputError("the bound needs a jump that keeps the target law, which distinct-literal does not");
  }
  const bands = boundBands(subject);
  if (sampler.name === "metropolis") return metropolisPart(subject, bands, 1);
  const { stages, logWeight } = freeze(subject);
  if (stages.length === 1) return { stage: stages[0], logWeight, bands, share: 1 };
  throw new InputError(
    `the bound needs a chain in which one stage changes the band, which ${sampler.name} is not`,
  );
}

/** Whether the local part is known without listing the classes, and is summed without replay. */
export function isPlainMetropolis(subject: Subject): boolean {
  const { sampler } = subject;
  if (isTempering(sampler)) return hasPlainRungs(subject);
  return sampler.name === "metropolis" || sampler.name === "ebbers-lowe";
}
