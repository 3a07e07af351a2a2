import type { Sector } from "../../core/classes.js";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import type { PackedState } from "../../core/packed-state.js";
import { requireFewReplays, requireFewStates, TooLarge } from "./limits.js";
import { bias } from "./measures/bias.js";
import { bound } from "./measures/bound.js";
import { conductance } from "./measures/conductance.js";
import { distance } from "./measures/distance.js";
import { escapeTime } from "./measures/escape.js";
import { gap } from "./measures/gap.js";
import type { Measure, Study } from "./measures/measure.js";
import { type MeasureName, type MixingOptions, measuresFrom, subjectFrom } from "./options.js";
import type { MixingResult } from "./result.js";
import { SectorChain } from "./sector-chain.js";
import { sectorsOf } from "./sectors.js";
import type { Subject } from "./subject.js";
import { hasPlainRungs, isParallelTempering, isTempering, ladderOf, moveOf } from "./tempering/ladder.js";

const MEASURES: Record<MeasureName, Measure> = {
  gap,
  bound,
  conductance,
  escape: escapeTime,
  distance,
  bias,
};

function studyOf(subject: Subject): Study {
  const chains = new Map<Sector<PackedState>, SectorChain>();
  const chainIn = (sector: Sector<PackedState>): SectorChain => {
    if (!chains.has(sector)) chains.set(sector, new SectorChain(subject, sector));
    return chains.get(sector) as SectorChain;
  };
  const sectors = sectorsOf(subject.model, !moveOf(subject).needsEveryState);
  // A function that is odd in one replica is so no longer after a swap; the pinned sector holds those too.
  return {
    subject,
    sectors: isParallelTempering(subject.sampler) ? { ...sectors, odd: undefined } : sectors,
    chainIn,
  };
}

function requireAffordable({ needs, canIterate, check }: Measure, { subject, sectors }: Study): void {
  const { model, sampler } = subject;
  const rungs = isTempering(sampler) ? ladderOf(subject).length : 1;
  for (const { count } of needs(sectors)) {
    requireFewStates(isParallelTempering(sampler) ? count ** rungs : count, model.sites, canIterate);
    requireFewReplays(count, rungs);
  }
  check?.(subject);
}

/** Why a measure is out of reach, if it is. */
function refusalOf(measure: Measure, study: Study): string | undefined {
  try {
    requireAffordable(measure, study);
    return undefined;
  } catch (error) {
    if (error instanceof TooLarge) return error.message;
    throw error;
  }
}

/** Parallel tempering has a state for every rung, which puts its gap out of reach on all but small models. */
function defaultMeasures(study: Study): { names: MeasureName[]; whyNoGap?: string } {
  const { subject } = study;
  if (!isParallelTempering(subject.sampler) || !hasPlainRungs(subject) || !subject.model.bands)
    return { names: ["gap"] };
  const refusal = refusalOf(gap, study);
  return refusal ? { names: ["bound"], whyNoGap: `the exact gap ${refusal}` } : { names: ["gap", "bound"] };
}

function cheaperRequest(name: MeasureName, study: Study): string {
  if (name === "distance" && !refusalOf(gap, study))
    return "measure gap is cheaper, and bounds the mixing time";
  if (study.subject.model.bands && !refusalOf(bound, study))
    return "measure bound is cheaper, and within reach";
  return name === "bound"
    ? "no measure is cheaper"
    : "measure bound is the cheapest, but it too needs a smaller model";
}

/** Does some work for each measure. A refusal for size gains the measure's name and what to ask for instead. */
function forEachMeasure(names: MeasureName[], study: Study, work: (measure: Measure) => void): void {
  for (const name of names) {
    try {
      work(MEASURES[name]);
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      const request = `measure ${name} on ${study.subject.model.description}`;
      throw new InputError(`${request} ${error.message}; ${cheaperRequest(name, study)}`);
    }
  }
}

/** How slowly a sampler mixes on a model, from the transition matrix of the code that is simulated. */
export function mixing<State>(model: Model<State>, options: MixingOptions = {}): MixingResult {
  const subject = subjectFrom(model, options);
  const study = studyOf(subject);
  const { names, whyNoGap } =
    options.measure === undefined
      ? defaultMeasures(study)
      : { names: measuresFrom(options.measure), whyNoGap: undefined };
  const { sampler, beta } = subject;
  forEachMeasure(names, study, (measure) => requireAffordable(measure, study));
  forEachMeasure(names, study, (measure) => measure.needs(study.sectors).forEach(study.chainIn));

  const result: MixingResult = {
    sites: model.sites,
    kinds: {},
    notes: whyNoGap ? { log10Gap: whyNoGap } : {},
    settings: {
      model: model.parameters ?? model.recipe ?? model.description,
      sampler: sampler.name,
      beta: sampler.ignoresBeta ? undefined : beta,
      ...subject.options,
      ...(isTempering(sampler) && { rungs: ladderOf(subject).length }),
    },
  };
  const record = (measure: Measure): void => {
    const { kinds, notes, ...figures } = measure.take(study);
    for (const [field, value] of Object.entries(figures)) {
      if (value !== null) result.kinds[field] = kinds?.[field] ?? "exact";
    }
    Object.assign(result.notes, notes);
    Object.assign(result, figures);
  };
  forEachMeasure(names, study, record);
  // What matters about a chain that is out of balance is how far off its law is.
  if (result.log10Gap === null && !names.includes("bias")) record(bias);
  return result;
}
