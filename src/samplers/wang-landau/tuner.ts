import { significant } from "../../core/digits.js";
import type { Model } from "../../core/model.js";
import type { Tuner } from "../../core/sampler.js";
import type { Bands } from "../../core/weight.js";
import type { Check } from "../../stats/verdict.js";
import type { Scale } from "../multicanonical/density.js";
import { boltzmannPlus, type FlatWeights, flatWeights, type WalkBatch } from "../multicanonical/flat-walk.js";
import { heatedProfile } from "../multicanonical/hot-range.js";
import { isInDoubt, type Profile, type Range } from "../multicanonical/profile.js";
import { settlingCheck } from "../multicanonical/round-trips.js";
import { type DensityEstimate, estimateDensity } from "./estimate.js";
import { type LayoutOptions, layWindows } from "./layout.js";
import { endSurvey, type Learning } from "./learning.js";

/** The survey ends with a round that widens the range of the energies seen by less than this share. */
const SURVEY_GROWTH = 0.02;

export interface Batch<State> extends WalkBatch<State> {
  learning: Learning<State>;
  frozenDraws: number;
}

export interface Tuning {
  /** The bands between the highest and the lowest energy seen in the survey. */
  surveyed: Range;
  isSurveyed: boolean;
  /** Every ln g is as precise as was asked. */
  isPrecise: boolean;
  /** The weights for measuring, and whether the ln g that they came from could have hidden a phase. */
  frozen?: FlatWeights & { check: Check };
}

export interface TunerOptions extends LayoutOptions {
  densityError: number;
  scale?: Scale;
}

/** An error matters less, the less of the target its band holds. */
function densityCheck({ errors, connected, isRefined }: DensityEstimate, profile: Profile): Check {
  if (!isRefined || !connected) return settlingCheck(false, "density of states");
  if (errors.some(Number.isNaN))
    return { status: "undecided", finding: "one chain cannot see the error of its ln g" };
  const largest = errors.reduce((most, error) => Math.max(most, error));
  const isVague = errors.some((error, band) => isInDoubt(error, -profile.height(band)));
  const finding = `ln g had errors of up to ${significant(largest, 2)} when it was frozen`;
  return { status: isVague ? "undecided" : "mixed", finding };
}

/** Ends the survey, and says when ln g is precise. The batches see to the rest of the learning themselves. */
export class WindowTuner<State> implements Tuner<Tuning, Batch<State>> {
  readonly firstRound = 16;

  constructor(
    private readonly model: Model<State>,
    private readonly bands: Bands,
    private readonly beta: number,
    private readonly options: TunerOptions,
  ) {}

  estimate(batches: Batch<State>[]): DensityEstimate {
    const learnings = batches.map(({ learning }) => learning);
    return estimateDensity(learnings, this.bands, this.options.scale);
  }

  beginRound(tuning: Tuning): Tuning {
    return tuning;
  }

  private endSurveyRound(tuning: Tuning, batches: Batch<State>[]): Tuning {
    const seen = batches.map(({ learning }) => learning.windows[0].lastSeen);
    const first = Math.min(...seen.map((stages) => stages.findIndex((stage) => stage > 0)));
    const last = Math.max(...seen.map((stages) => stages.findLastIndex((stage) => stage > 0)));
    const surveyed: Range = [first, last];
    const lengthBefore = tuning.surveyed[1] - tuning.surveyed[0];
    const roomLeft = this.bands.count - 1 - (last - first);
    const isSurveyed = Math.min(last - first - lengthBefore, roomLeft) <= SURVEY_GROWTH * (last - first);
    if (isSurveyed)
      for (const { learning } of batches) endSurvey(learning, layWindows(surveyed, this.bands, this.options));
    return { ...tuning, surveyed, isSurveyed };
  }

  endRound(tuning: Tuning, batches: Batch<State>[]): { tuning: Tuning; settled: boolean } {
    if (!tuning.isSurveyed) return { tuning: this.endSurveyRound(tuning, batches), settled: false };
    if (!batches.every(({ learning }) => learning.refining)) return { tuning, settled: false };
    const { connected, errors } = this.estimate(batches);
    const isPrecise = connected && errors.every((error) => error <= this.options.densityError);
    return { tuning: { ...tuning, isPrecise }, settled: isPrecise };
  }

  /** Chains start to measure from their replicas that are nearest to one end of the flat range, or to the other. */
  private startsWithin({ chains }: Learning<State>, range: Range): State[] {
    return chains.map(({ states }, chain) => {
      const distances = states.map((state) =>
        Math.abs(this.bands.of(this.model.energy(state)) - range[chain % 2]),
      );
      return structuredClone(states[distances.indexOf(Math.min(...distances))]);
    });
  }

  freeze(tuning: Tuning, batches: Batch<State>[]): Tuning {
    const { bands, beta } = this;
    const density = this.estimate(batches);
    const profile = heatedProfile(
      boltzmannPlus(density.logDensity, bands, beta),
      density.visits,
      bands,
      beta,
    );
    const weights = flatWeights(profile, bands, beta);
    for (const batch of batches) batch.states = this.startsWithin(batch.learning, weights.range);
    return { ...tuning, frozen: { ...weights, check: densityCheck(density, profile) } };
  }
}
