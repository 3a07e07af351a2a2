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

function requireAffordable({ needs, canIterate, check }: Measure, study: Study): void {
  const { subject, sectors } = study;
  const { model, sampler } = subject;
  const rungs = isTempering(sampler) ? ladderOf(subject).length : 1;
  const count = Math.max(0, ...needs(sectors).map((sector) => sector.count));
  requireFewStates(isParallelTempering(sampler) ? count ** rungs : count, model.sites, canIterate);
  requireFewReplays(count, rungs);
  check?.(study);
}

function isAffordable(measure: Measure, study: Study): boolean {
  try {
    requireAffordable(measure, study);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function cheaperRequest(name: MeasureName, study: Study): string {
  if (name === "distance" && isAffordable(gap, study))
    return "measure gap is cheaper, and bounds the mixing time";
  if (study.subject.model.bands && isAffordable(bound, study))
    return "measure bound is cheaper, and within reach";
  return name === "bound"
    ? "no measure is cheaper"
    : "measure bound is the cheapest, but it too is out of reach";
}

/** A refusal for size gains the measure's name and what to ask for instead. A fault is thrown on. */
function refusalOf(name: MeasureName, study: Study, error: unknown): InputError {
  if (!(error instanceof InputError)) throw error;
  if (!(error instanceof TooLarge)) return error;
  const request = `measure ${name} on ${study.subject.model.description}`;
  return new InputError(`${request} ${error.message}; ${cheaperRequest(name, study)}`);
}

/** Parallel tempering has a state for every rung, which puts its gap out of reach on all but small models. */
function defaultMeasures(subject: Subject): MeasureName[] {
  const needsBound = isParallelTempering(subject.sampler) && hasPlainRungs(subject) && subject.model.bands;
  return needsBound ? ["gap", "bound"] : ["gap"];
}

/** One request. Making it checks the options; the measures are taken afterwards. */
export class Analysis {
  readonly result: MixingResult;
  /** The measures asked for, or the default ones. */
  readonly names: MeasureName[];
  /** Why each measure that was left out could not be taken. */
  readonly refusals = new Map<MeasureName, InputError>();
  private readonly subject: Subject;

  constructor(model: Model, options: MixingOptions) {
    const subject = subjectFrom(model, options);
    const { sampler, beta } = subject;
    this.subject = subject;
    this.names = options.measure === undefined ? defaultMeasures(subject) : measuresFrom(options.measure);
    this.result = {
      sites: model.sites,
      kinds: {},
      notes: {},
      settings: {
        model: model.parameters ?? model.recipe ?? model.description,
        sampler: sampler.name,
        beta: sampler.ignoresBeta ? undefined : beta,
        ...subject.options,
        ...(isTempering(sampler) && { rungs: ladderOf(subject).length }),
      },
    };
  }

  /** Takes every measure or none: all are judged for size before any is solved. */
  takeAll(): void {
    const study = studyOf(this.subject);
    const phases = [
      (measure: Measure) => requireAffordable(measure, study),
      (measure: Measure) => measure.needs(study.sectors).forEach(study.chainIn),
      (measure: Measure) => this.record(measure, study),
    ];
    for (const phase of phases) {
      for (const name of this.names) {
        try {
          phase(MEASURES[name]);
        } catch (error) {
          throw refusalOf(name, study, error);
        }
      }
    }
  }

  /** A measure that is out of reach gets a note, and does not cost the others. */
  takeWithinReach(names = this.names): void {
    const study = studyOf(this.subject);
    for (const name of names) {
      const measure = MEASURES[name];
      try {
        requireAffordable(measure, study);
        measure.needs(study.sectors).forEach(study.chainIn);
        this.record(measure, study);
      } catch (error) {
        this.refusals.set(name, refusalOf(name, study, error));
        const { message } = error as InputError;
        this.result.notes[measure.field] =
          error instanceof TooLarge ? `${measure.title} ${message}` : message;
      }
    }
  }

  private record(measure: Measure, study: Study): void {
    const { result } = this;
    const { kinds, notes, ...figures } = measure.take(study);
    for (const [field, value] of Object.entries(figures)) {
      if (value !== null) result.kinds[field] = kinds?.[field] ?? "exact";
    }
    Object.assign(result.notes, notes);
    Object.assign(result, figures);
    // What matters about a chain that is out of balance is how far off its law is.
    if (measure === gap && result.log10Gap === null && !this.names.includes("bias")) this.record(bias, study);
  }
}

/** Notes explain a gap in a table, but a request of which nothing could be computed is refused. */
export function requireSomeFigure(analyses: Analysis[]): void {
  if (analyses.some(({ result }) => Object.keys(result.kinds).length > 0)) return;
  const [refusal] = analyses.flatMap(({ refusals }) => [...refusals.values()].reverse());
  if (refusal) throw refusal;
}
