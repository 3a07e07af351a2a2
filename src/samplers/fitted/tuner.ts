import type { Tuner } from "../../core/sampler.js";
import { type BlockSums, blocksOf, emptyBlockSums, totalOf } from "../../stats/block-sums.js";
import { emptyRows, rowsOf, type ThinnedRows } from "../../stats/thinned-rows.js";
import type { ContinuousTarget, Point } from "../../targets/continuous.js";
import type { Component } from "./component.js";
import { FIRST_MODE, FROM_PROPOSAL, FROM_TARGET, LEAPS, LEAPS_TAKEN } from "./kernel.js";
import { Mixture } from "./mixture.js";
import { type Mode, modesOf } from "./modes.js";
import { type Evidence, heaviest, refit, withSplits } from "./refit.js";
import { type Find, isExplained, type Scout, Scouting } from "./scout.js";
import { expectedFinds, materialModes } from "./search-power.js";

const MOST_COMPONENTS = 128;
const MOST_AFTER_SPLITS = 80;
/** Lighter components only mark places that scouts have been to. */
const BUSY_SHARE = 2e-3;
const LEAST_SHARE = 1e-9;
/** A find with less of the mass than this does not reopen the search. */
export const NEWS_SHARE = 1e-3;
/** Above this rate of accepted leaps, more components would cost more than they gain. */
const GOOD_LEAP_RATE = 0.8;
/** Local steps take more than this share once fewer than about half of the leaps are accepted. */
export const POOR_FIT_LOCAL_SHARE = 0.4;
export const QUIET_ROUNDS = 2;
/** Chains leap often enough to a place where the target is at most this many times the proposal. */
const REACHED_WITHIN = 30;
export const LEAST_NARROW_FINDS = 3;

/** Among many modes, one more draws a small share of the searches. */
export function leastQuietTrips(modes: number): number {
  return Math.max(30, 5 * modes);
}

export interface FitTuning {
  components: Component[];
  localShare: number;
  /** Each component's mode, once frozen. */
  modes?: number[];
  roundDraws: number;
  /** Rounds, and scouts' trips, since a mode that matters was last found. */
  quietRounds: number;
  quietTrips: number;
  /** How often the search would have come upon one more narrow mode. */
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

  beginRound(tuning: FitTuning, chains: FittedChain[], roundDraws: number): FitTuning {
    for (const chain of chains) {
      chain.sums = emptyBlockSums(FIRST_MODE);
      chain.samples = emptyRows(this.target.dimension + 1);
      Object.assign(chain.scout, {
        finds: [],
        trips: 0,
        arrivals: new Float64Array(tuning.components.length),
      });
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
    const draws = evidence.worth * evidence.rows.length;
    const busy = heaviest(fitted, Infinity, BUSY_SHARE).length;
    const supported = Math.min(draws / (5 + dimension ** 2 / 7), MOST_AFTER_SPLITS);
    const splits = Math.min(Math.floor(supported) - busy, 1 + (busy >> 1));
    // More components cannot mend the part of the misfit that is the noise of their own estimates.
    const attainable = GOOD_LEAP_RATE * Math.exp(-0.4 * dimension * Math.sqrt(busy / draws));
    // The rate tells of the fit's shape only once that has had a round to adjust to its modes.
    if (leapRate < attainable && splits > 0 && chains[0].sums.steps > 4 * this.firstRound) {
      fitted = refit(withSplits(fitted, reference, evidence, splits), reference, evidence);
    }
    return { components: fitted, localShare: Math.min(Math.max(1.6 * (0.78 - leapRate), 0.05), 0.7) };
  }

  /** Adds the finds that the fit does not explain. */
  private withFinds(known: Component[], finds: Find[]): Component[] {
    const components = [...known];
    let mixture = this.mixtureOf(components);
    for (const { logPeak, ...find } of finds.sort((first, second) => second.logMass - first.logMass)) {
      if (find.logMass - mixture.logMass < Math.log(LEAST_SHARE)) continue;
      // A scout's guess of the peak is as noisy as the log density is spread.
      if (mixture.count > 0 && isExplained(mixture, find.mean, logPeak - Math.sqrt(find.mean.length)))
        continue;
      components.push(find);
      mixture = this.mixtureOf(components);
    }
    return components;
  }

  /** Whether a mode that scouts have just found has mass, and lies where chains could hardly have leapt. */
  private isNews({ logMass, logPeak }: Mode, { mean }: Component, known: Mixture): boolean {
    if (logMass - known.logMass < Math.log(NEWS_SHARE)) return false;
    const point = this.target.emptyPoint();
    point.set(mean);
    this.target.evaluate(point, true);
    const logProposal = known.logUnit + Math.log(known.density(point, new Float64Array(known.count + 1)));
    return logPeak - known.logMass - logProposal > Math.log(REACHED_WITHIN);
  }

  endRound(tuning: FitTuning, chains: FittedChain[]): { tuning: FitTuning; settled: boolean } {
    const { target, beta } = this;
    const scouts = chains.map(({ scout }) => scout);
    const counted = tuning.components.map((component, index) => ({
      ...component,
      arrivals: scouts.reduce((sum, { arrivals }) => sum + (arrivals?.[index] ?? 0), component.arrivals ?? 0),
    }));
    const fit = counted.length > 0 ? this.refitted({ ...tuning, components: counted }, chains) : tuning;
    const components = this.withFinds(
      fit.components,
      scouts.flatMap(({ finds }) => finds),
    );
    const next = { ...tuning, ...fit, components: heaviest(components, MOST_COMPONENTS, LEAST_SHARE) };
    const known = this.mixtureOf(fit.components);
    const found = modesOf(target, beta, components);
    const isKnown = ({ members }: Mode): boolean => members.some((index) => index < known.count);
    if (
      known.count === 0 ||
      found.some((mode) => !isKnown(mode) && this.isNews(mode, components[mode.members[0]], known))
    )
      return {
        tuning: { ...next, quietRounds: 0, quietTrips: 0, expectedNarrowFinds: undefined },
        settled: false,
      };

    const modes = materialModes(found.filter(isKnown));
    next.quietRounds++;
    next.quietTrips += scouts.reduce((sum, { trips }) => sum + trips, 0);
    const { landings, climbs } = expectedFinds(modes, components, target.reference, scouts);
    next.expectedNarrowFinds = landings + climbs;
    // A long search is for modes that must be hit by chance, and long tuning for a poor fit.
    const mayHurry = climbs >= 2 * LEAST_NARROW_FINDS && next.localShare <= POOR_FIT_LOCAL_SHARE;
    const settled =
      tuning.roundDraws >= 4096 * Math.min(2 ** (target.dimension / 2), mayHurry ? 2 : 16) &&
      next.quietRounds >= QUIET_ROUNDS &&
      next.quietTrips >= leastQuietTrips(modes.length) &&
      next.expectedNarrowFinds >= 2 * LEAST_NARROW_FINDS;
    return { tuning: next, settled };
  }

  freeze(tuning: FitTuning, chains: FittedChain[]): FitTuning {
    const { target, beta } = this;
    // If time ran out before any scout settled, their places are the best there is.
    const unsettled = (): Component[] =>
      chains.map(({ scout }) =>
        new Scouting(target, beta).describe(scout, scout.point, target.logTarget(scout.point, beta)),
      );
    const components = tuning.components.length > 0 ? tuning.components : unsettled();
    const groups = modesOf(target, beta, components);
    const modes = components.map((_, index) => groups.findIndex(({ members }) => members.includes(index)));
    for (const chain of chains) chain.sums = emptyBlockSums(FIRST_MODE + groups.length);
    return { ...tuning, components, modes };
  }
}
