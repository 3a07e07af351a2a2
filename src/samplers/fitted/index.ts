import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import type { Advance, Sampler, SamplerDefinition, SamplerReport } from "../../core/sampler.js";
import { withCommas } from "../../core/validate.js";
import { blocksOf, emptyBlockSums, jackknife, totalOf } from "../../stats/block-sums.js";
import { emptyRows, nextRow } from "../../stats/thinned-rows.js";
import type { Check } from "../../stats/verdict.js";
import { ContinuousTarget, type Point } from "../../targets/continuous.js";
import { centreOf } from "./component.js";
import { FIRST_MODE, FittedKernel, LEAPS, LEAPS_TAKEN } from "./kernel.js";
import { Mixture } from "./mixture.js";
import { newScout, Scouting } from "./scout.js";
import {
  FitTuner,
  type FitTuning,
  type FittedChain,
  LEAST_NARROW_FINDS,
  leastQuietTrips,
  logZFrom,
  NEWS_SHARE,
  POOR_FIT_LOCAL_SHARE,
  QUIET_ROUNDS,
} from "./tuner.js";

/** Past this, a mixture cannot be fitted closely enough for its draws to be accepted. */
export const MOST_FITTED_DIMENSIONS = 40;
const SCOUT_STEPS_PER_DRAW = 3;
/** A mode that the fit gives this much of the mass must be reached. */
const MATERIAL_WEIGHT = 0.01;

/** Scouts find the modes, a mixture is fitted to them and frozen, and chains leap between its draws. */
export class FittedMixture implements Sampler<Point, FitTuning, FittedChain> {
  readonly defaultChains = 8;
  readonly chainsPerBatch = 1;
  readonly weighsPhases = true;
  readonly tuning: FitTuning = {
    components: [],
    localShare: 0.5,
    roundDraws: 0,
    quietRounds: 0,
    quietTrips: 0,
  };
  readonly tuner: FitTuner;

  constructor(
    private readonly target: ContinuousTarget,
    private readonly beta: number,
  ) {
    target.path(beta); // refuses an improper target
    this.tuner = new FitTuner(target, beta);
  }

  start([point]: Point[]): FittedChain {
    return {
      point,
      scout: newScout(this.target, point),
      sums: emptyBlockSums(FIRST_MODE),
      samples: emptyRows(1),
    };
  }

  current({ point }: FittedChain): Point {
    return point;
  }

  prepare({ components, localShare, modes, quietRounds }: FitTuning): Advance<Point, FittedChain> {
    const { target, beta } = this;
    const mixture = components.length > 0 ? new Mixture(components, target.reference) : undefined;
    const kernel = mixture && new FittedKernel(target, beta, mixture, localShare, modes ?? []);
    const scouting = modes ? undefined : new Scouting(target, beta, mixture);
    // Once the search is quiet, a poor fit needs the evaluations more.
    const scoutSteps =
      quietRounds >= QUIET_ROUNDS && localShare > POOR_FIT_LOCAL_SHARE ? 1 : SCOUT_STEPS_PER_DRAW;

    return (chain, draws, random, recorder) => {
      const before = target.evaluations;
      kernel?.load(chain.point);
      for (let draw = 0; draw < draws; draw++) {
        kernel?.step(chain.sums, random);
        recorder.fromState(0, kernel?.point ?? chain.point, 0);
        if (!scouting) continue;
        for (let step = 0; step < scoutSteps; step++) scouting.step(chain.scout, random);
        const row = kernel ? nextRow(chain.samples) : -1;
        if (!kernel || row < 0) continue;
        chain.samples.values.set(kernel.point.subarray(0, target.dimension), row);
        chain.samples.values[row + target.dimension] = kernel.logTarget;
      }
      if (kernel) chain.point.set(kernel.point);
      return { updates: target.evaluations - before };
    };
  }

  beginMeasuring(chain: FittedChain): void {
    chain.sums = emptyBlockSums(chain.sums.width);
  }

  report(
    { components, modes = [], quietTrips, expectedNarrowFinds = Infinity }: FitTuning,
    chains: FittedChain[],
  ): SamplerReport {
    const parts = chains.flatMap(({ sums }) => blocksOf(sums));
    const totals = totalOf(parts);
    const { logMass } = new Mixture(components, this.target.reference);
    const found = [...new Set(modes)].map((mode) => {
      const share = (sums: Float64Array): number =>
        sums[FIRST_MODE + mode] / sums.subarray(FIRST_MODE).reduce((sum, visits) => sum + visits);
      const { value: weight, error } = jackknife(parts, share);
      const own = components.filter((_, index) => modes[index] === mode);
      return {
        weight,
        error,
        centre: centreOf(own),
        expected: own.reduce((sum, part) => sum + Math.exp(part.logMass - logMass), 0),
      };
    });

    const trips = `${withCommas(quietTrips)} searches`;
    const checks: Check[] = [
      quietTrips >= leastQuietTrips(found.filter(({ weight }) => weight > NEWS_SHARE).length)
        ? { status: "mixed", finding: `the last ${trips} for another mode found none` }
        : { status: "undecided", finding: `the search for modes had to stop ${trips} after its last find` },
    ];
    if (expectedNarrowFinds < LEAST_NARROW_FINDS) {
      checks.push({
        status: "undecided",
        finding: "the modes differ, and the prior is so wide that the search could have missed a narrow one",
      });
    }
    if (found.some(({ weight, expected }) => expected > MATERIAL_WEIGHT && weight === 0)) {
      checks.push({
        status: "undecided",
        finding: "no chain reached one of the modes that the search found",
      });
    }
    const reached = found
      .filter(({ weight }) => weight > 0)
      .sort((first, second) => second.weight - first.weight);
    return {
      checks,
      logZ: jackknife(parts, (sums) => logZFrom(sums, logMass)),
      modes: reached.map(({ weight, error, centre }) => ({ weight, error, centre })),
      details: { components: components.length, leapRate: totals[LEAPS_TAKEN] / totals[LEAPS] },
    };
  }
}

export const fittedMixture: SamplerDefinition = {
  name: "fitted-mixture",
  whyNotFrozen: "its proposals are fitted in the run, to a continuous target",
  create<State>(model: Model<State>, beta: number): Sampler<State> {
    if (model instanceof ContinuousTarget) return new FittedMixture(model, beta) as Sampler as Sampler<State>;
    throw new InputError(
      `fitted-mixture needs a density on real coordinates, which ${model.description} is not`,
    );
  },
};
