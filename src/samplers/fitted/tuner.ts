import type { Tuner } from "../../core/sampler.js";
import { type BlockSums, blocksOf, emptyBlockSums, totalOf } from "../../stats/block-sums.js";
import { emptyRows, rowsOf, type ThinnedRows } from "../../stats/thinned-rows.js";
import type { ContinuousTarget, Point } from "../../targets/continuous.js";
import type { Component } from "./component.js";
import { FIRST_MODE, FROM_PROPOSAL, FROM_TARGET, LEAPS, LEAPS_TAKEN } from "./kernel.js";
import { Mixture } from "./mixture.js";
import { Valleys } from "./modes.js";
import { type Evidence, heaviest, refit, withSplits } from "./refit.js";
import { isExplained, type Scout, Scouting } from "./scout.js";
import { narrowModeBasin } from "./search-power.js";

const MOST_COMPONENTS = 128;
const MOST_AFTER_SPLITS = 40;
const LEAST_SHARE = 1e-9;
/** A find with less of the mass than this does not reopen the search. */
const NEWS_SHARE = 1e-3;
/** Above this rate of accepted leaps, more components would cost more than they gain. */
const GOOD_LEAP_RATE = 0.8;
const QUIET_ROUNDS = 2;
export const LEAST_NARROW_FINDS = 3;

export interface FitTuning {
  components: Component[];
  localShare: number;
  /** Each component's mode, once frozen. */
  modes?: number[];
  roundDraws: number;
  /** Rounds, and scouts' trips, since a mode that matters was last found. */
  quietRounds: number;
  quietTrips: number;
  /** Once frozen: how often the search would have come upon one more narrow mode. */
  expectedNarrowFinds?: number;
}

export interface FittedChain {
  point: Point;
  sums: BlockSums;
  scout: Scout;
  /** The coordinates, then the log target. */
  samples: ThinnedRows;
}

export function logZFrom(totals: Float64Array, guess: number): number {
  return guess + Math.log(totals[FROM_PROPOSAL] / totals[FROM_TARGET]);
}

/** Between rounds, fits the mixture to the chains' draws and adds the modes that scouts have found. */
export class FitTuner implements Tuner<FitTuning, FittedChain> {
  readonly firstRound = 128;
  readonly leastShare = 0.15;

  constructor(
    private readonly target: ContinuousTarget,
    private readonly beta: number,
  ) {}

  private mixtureOf(components: Component[]): Mixture {
    return new Mixture(components, this.target.reference);
  }

  private valleysOf(components: Component[]): Valleys {
    return new Valleys(this.target, this.beta, this.mixtureOf(components));
  }

  /** Components are in order of mass, so the first of each mode stands for it. */
  private expectedNarrowFinds(components: Component[], chains: FittedChain[]): number {
    const modes = this.valleysOf(components).modeOfEach();
    const leaders = components.filter((_, index) => modes.indexOf(modes[index]) === index);
    const tries = chains.reduce((sum, { scout }) => sum + scout.referenceTries, 0);
    return tries * narrowModeBasin(leaders, this.target.reference);
  }

  beginRound(tuning: FitTuning, chains: FittedChain[], roundDraws: number): FitTuning {
    for (const chain of chains) {
      chain.sums = emptyBlockSums(FIRST_MODE);
      chain.samples = emptyRows(this.target.dimension + 1);
      Object.assign(chain.scout, { finds: [], trips: 0 });
    }
    return { ...tuning, roundDraws };
  }

  private refitted(
    { components, localShare }: FitTuning,
    chains: FittedChain[],
  ): Pick<FitTuning, "components" | "localShare"> {
    const { dimension, reference } = this.target;
    const totals = totalOf(chains.flatMap(({ sums }) => blocksOf(sums)));
    const leapRate = totals[LEAPS_TAKEN] / totals[LEAPS] || 0;
    const guess = this.mixtureOf(components).logMass;
    const bridged = logZFrom(totals, guess);
    const drawsPerStep = ((1 - localShare) * leapRate) / 2 + (localShare * 0.2) / dimension;
    const evidence: Evidence = {
      rows: chains.flatMap(({ samples }) => rowsOf(samples, 0.25)),
      worth: Math.min(drawsPerStep * chains[0].samples.interval, 1),
      logZ: Number.isFinite(bridged) ? bridged : guess,
    };
    if (evidence.rows.length === 0) return { components, localShare };

    let fitted = refit(components, reference, evidence);
    const supported = Math.min(
      (evidence.worth * evidence.rows.length) / (30 + dimension ** 2),
      MOST_AFTER_SPLITS,
    );
    const splits = Math.min(Math.floor(supported) - fitted.length, 1 + (fitted.length >> 1));
    // The rate tells of the fit's shape only once that has had a round to adjust to its modes.
    if (leapRate < GOOD_LEAP_RATE && splits > 0 && chains[0].sums.steps > 4 * this.firstRound) {
      fitted = refit(withSplits(fitted, reference, evidence, splits), reference, evidence);
    }
    return { components: fitted, localShare: Math.min(Math.max(0.75 - leapRate, 0.05), 0.7) };
  }

  endRound(tuning: FitTuning, chains: FittedChain[]): { tuning: FitTuning; settled: boolean } {
    const fit = tuning.components.length > 0 ? this.refitted(tuning, chains) : tuning;
    const components = [...fit.components];
    const finds = chains
      .flatMap(({ scout }) => scout.finds)
      .sort((first, second) => second.logMass - first.logMass);
    let hasNews = components.length === 0;
    let mixture = this.mixtureOf(components);
    for (const { logPeak, ...find } of finds) {
      const logShare = find.logMass - mixture.logMass;
      if (
        logShare < Math.log(LEAST_SHARE) ||
        (mixture.count > 0 && isExplained(mixture, find.mean, logPeak - 1))
      )
        continue;
      components.push(find);
      mixture = this.mixtureOf(components);
      hasNews ||=
        logShare > Math.log(NEWS_SHARE) &&
        this.valleysOf(components).joinedTo(mixture.count - 1).length === 0;
    }

    const trips = chains.reduce((sum, { scout }) => sum + scout.trips, 0);
    const quiet = hasNews
      ? { quietRounds: 0, quietTrips: 0 }
      : { quietRounds: tuning.quietRounds + 1, quietTrips: tuning.quietTrips + trips };
    const isLongEnough = tuning.roundDraws >= 4096 * Math.min(2 ** (this.target.dimension / 2), 16);
    const kept = heaviest(components, MOST_COMPONENTS, LEAST_SHARE);
    const mayEnd = isLongEnough && quiet.quietRounds >= QUIET_ROUNDS;
    return {
      tuning: { ...tuning, ...fit, components: kept, ...quiet },
      settled: mayEnd && this.expectedNarrowFinds(kept, chains) >= 2 * LEAST_NARROW_FINDS,
    };
  }

  freeze(tuning: FitTuning, chains: FittedChain[]): FitTuning {
    const { target, beta } = this;
    // If time ran out before any scout settled, their places are the best there is.
    const unsettled = (): Component[] =>
      chains.map(({ scout }) =>
        new Scouting(target, beta).describe(scout, scout.point, target.logTarget(scout.point, beta)),
      );
    const components = tuning.components.length > 0 ? tuning.components : unsettled();
    const modes = this.valleysOf(components).modeOfEach();
    for (const chain of chains) chain.sums = emptyBlockSums(FIRST_MODE + Math.max(...modes) + 1);
    return {
      ...tuning,
      components,
      modes,
      expectedNarrowFinds: this.expectedNarrowFinds(components, chains),
    };
  }
}
