import type { Model } from "../../core/model.js";
import { ProposalTally } from "../../core/proposal-tally.js";
import type { Tuner } from "../../core/sampler.js";
import type { Bands } from "../../core/weight.js";
import { totalOf } from "../../stats/block-sums.js";
import { fitBandMasses } from "./fit.js";
import { boltzmannPlus, type FlatWeights, flatWeights } from "./flat-walk.js";
import { heatedProfile, hotEnd } from "./hot-range.js";
import { hasSlowModes, tiltsFor } from "./pace.js";
import { isInDoubt, Profile, type Range, TRUSTED_DEPTH, whereVisited } from "./profile.js";
import type { Shuttle } from "./round-trips.js";
import { recallStrays } from "./strays.js";

export interface BandTuning {
  /** While learning, tables that lead to each end of the range, gear by gear; once frozen, a single table. */
  logWeights: Float64Array[];
  /** Chains shuttle between its ends. */
  range: Range;
  /** A chain that has not arrived after so many sweeps turns back. */
  patience: number;
  rounds: number;
  /** The last two rounds agreed. */
  settled: boolean;
  /** This round tries out the weights that would be frozen. */
  isTrial: boolean;
  /** Cluster sweeps crossed unaided in the last round, so driving them again would only bias the tallies. */
  crossesFreely?: boolean;
  logMass: Float64Array;
  /** The proposals of all rounds so far; dropped on freezing. */
  proposalCounts?: Float64Array;
}

export interface TallyingBatch extends Shuttle {
  states: unknown[];
  /** Copies of the chains' starts, while learning a model with slow modes. */
  origins?: unknown[];
  sweepsOnLeg: number[];
  /** Those of the round under way. Its end clears them. */
  proposalCounts?: Float64Array;
}

/** Rounds that cross all energies before any are given up as unimportant. */
const SURVEY_ROUNDS = 3;
const BYPASS_DEPTH = 2;
const STRAY_DEPTH = 15;
/** No cluster sweep is hotter than β = 0, so their flat range ends where ln g has fallen this far past its peak. */
const CLUSTER_HOT_DEPTH = 1.5;
/** Their round trips also cross a valley this deep, to a phase that lies no further than that below the top. */
const LEAST_VALLEY = 1;
const MINOR_PHASE_DEPTH = 6;
/** Each chain must reach an end so often, on average, for a trial to pass. */
const TRIAL_ARRIVALS = 3;

/** Whether a band is so much lighter than others within half a move that chains need not pass through it. */
function isBypassed({ logMass, visits }: Profile, band: number, reach: number): boolean {
  const near = Math.floor(reach / 2);
  const isHeavier = (other: number): boolean =>
    visits[other] > 0 && logMass[other] > logMass[band] + BYPASS_DEPTH;
  for (let offset = 1; offset <= near; offset++)
    if (isHeavier(band - offset) || isHeavier(band + offset)) return true;
  return false;
}

/**
 * A flat random walk needs the square of the range to cross it. So, while learning, chains are driven to and
 * fro by a tilt that halves each round: proposal counts do not care what weights they were gathered under.
 */
export class ShuttleTuner implements Tuner<BandTuning, TallyingBatch> {
  readonly firstRound = 16;
  private readonly isSlow: boolean;

  constructor(
    private readonly bands: Bands,
    private readonly model: Model,
    private readonly beta: number,
    private readonly usesClusters: boolean,
    private readonly wanted?: Range,
  ) {
    this.isSlow = hasSlowModes(model);
  }

  initial(): BandTuning {
    const { bands } = this;
    return {
      logWeights: [],
      range: [0, bands.count - 1],
      patience: Infinity,
      rounds: 0,
      settled: false,
      isTrial: false,
      logMass: new Float64Array(bands.count),
      proposalCounts: new ProposalTally(bands).counts,
    };
  }

  private profileOf(logMass: Float64Array, visits: Float64Array): Profile {
    const { bands, beta, wanted } = this;
    return wanted ? new Profile(logMass, visits, wanted) : heatedProfile(logMass, visits, bands, beta);
  }

  private weightsToFreeze({ logMass, proposalCounts }: BandTuning): FlatWeights {
    const profile = this.profileOf(logMass, new ProposalTally(this.bands, proposalCounts).totals());
    const { logWeights, range: peaks } = flatWeights(profile, this.bands, this.beta);
    if (!this.usesClusters) return { logWeights, range: peaks };
    const isPass = (band: number): boolean =>
      profile.depth[band] <= MINOR_PHASE_DEPTH &&
      -profile.height(band) > profile.depth[band] + LEAST_VALLEY &&
      !isBypassed(profile, band, this.bands.reach);
    const range = profile.core(isPass);
    const hotEdge = hotEnd(profile, this.bands, this.beta, CLUSTER_HOT_DEPTH);
    const first = Math.max(Math.min(hotEdge, this.wanted?.[0] ?? Infinity), range[0]);
    for (let band = first - 1; band >= 0; band--)
      logWeights[band] = Math.min(logWeights[band], logWeights[band + 1]);
    return { logWeights, range: [first, range[1]] };
  }

  /** Cooling seldom finds an ordered state again, so a chain that began in one does so in every round. */
  private restart(batch: TallyingBatch, [first, last]: Range): void {
    if (!this.isSlow) return;
    batch.origins ??= structuredClone(batch.states);
    for (const [chain, origin] of batch.origins.entries()) {
      const band = this.bands.of(this.model.energy(origin));
      if (band > last || 2 * band < first + last) continue;
      batch.states[chain] = structuredClone(origin);
      batch.heading[chain] = 0;
      batch.sweepsOnLeg[chain] = 0;
    }
  }

  /** Older counts were gathered further from equilibrium, so they fade wherever new ones take their place. */
  private keptShare(oldVisits: number, freshVisits: number): number {
    if (this.isSlow) return 4 * freshVisits > oldVisits ? 1 / 4 : 1;
    return freshVisits > oldVisits ? 1 / 2 : 1;
  }

  beginRound(tuning: BandTuning, batches: TallyingBatch[], sweeps: number): BandTuning {
    for (const batch of batches) {
      batch.proposalCounts ??= new ProposalTally(this.bands).counts;
      batch.arrivals.fill(0);
    }
    if (tuning.settled || tuning.crossesFreely) {
      const { logWeights, range } = this.weightsToFreeze(tuning);
      return { ...tuning, logWeights: [logWeights, logWeights], range, patience: Infinity, isTrial: true };
    }
    for (const batch of batches) this.restart(batch, tuning.range);
    const tilts = tiltsFor(tuning.range, this.model.sites * sweeps, this.bands.reach, this.isSlow);
    const flat = boltzmannPlus(
      tuning.logMass.map((logMass) => -logMass),
      this.bands,
      this.beta,
    );
    // Left to the target's weights, chains of a cold target would never climb to energies above those seen.
    const hottest = new ProposalTally(this.bands, tuning.proposalCounts)
      .totals()
      .findIndex((visits) => visits > 0);
    const rising = hottest < 0 ? flat.map(() => 0) : flat.slice().fill(flat[hottest], 0, hottest);
    const logWeights = tilts.flatMap((tilt) =>
      [rising, flat].map((table, end) =>
        table.map((logWeight, band) => logWeight - tilt * Math.abs(band - tuning.range[end])),
      ),
    );
    return { ...tuning, logWeights, patience: sweeps / 2, isTrial: false };
  }

  endRound(tuning: BandTuning, batches: TallyingBatch[]): { tuning: BandTuning; settled: boolean } {
    const fresh = batches.map((batch) => new ProposalTally(this.bands, batch.proposalCounts));
    const freshVisits = totalOf(fresh.map((own) => own.totals()));
    const tally = new ProposalTally(this.bands, tuning.proposalCounts);
    const oldVisits = tally.totals();
    oldVisits.forEach((visits, band) => {
      const share = this.keptShare(visits, freshVisits[band]);
      if (visits === 0 || share === 1) return;
      const row = tally.row(band);
      for (let entry = 0; entry < row.length; entry++) row[entry] *= share;
    });
    for (const own of fresh) own.moveTo(tally.counts);

    const { logMass, connected } = fitBandMasses(tally, this.beta);
    const learned = { ...tuning, logMass, settled: false, crossesFreely: false, rounds: tuning.rounds + 1 };
    if (learned.rounds <= SURVEY_ROUNDS || !connected) return { tuning: learned, settled: false };

    const profile = this.profileOf(logMass, tally.totals());
    const [first, last] = tuning.range;
    const wasMissed = (band: number): boolean => freshVisits[band] === 0 && band >= first && band <= last;
    const needsWork = (band: number): boolean => {
      if (profile.visits[band] === 0 || isBypassed(profile, band, this.bands.reach)) return false;
      const depth = profile.depth[band];
      const change = profile.height(band) - (tuning.logMass[band] - tuning.logMass[profile.heaviest]);
      // A valley that the round meant to cross, and did not, is in doubt by all of its depth.
      const doubt = wasMissed(band) ? -profile.height(band) - depth : change;
      if (!this.isSlow) return isInDoubt(doubt, depth);
      return (wasMissed(band) && depth <= TRUSTED_DEPTH) || isInDoubt(doubt / 2, depth / 2);
    };
    const settled = !profile.visits.some((_, band) => needsWork(band));
    if (!this.isSlow) return { tuning: { ...learned, range: profile.core(needsWork), settled }, settled };

    const range = profile.core((band) => needsWork(band) || profile.depth[band] <= TRUSTED_DEPTH);
    // Until the peaks stand still, the highest may be false, and what it makes look light must not be given up.
    const isShifting = profile.depth.some((depth, band) => depth <= TRUSTED_DEPTH && needsWork(band));
    if (isShifting)
      range[0] = Math.min(
        range[0],
        Math.max(tuning.isTrial ? 0 : first, hotEnd(profile, this.bands, this.beta)),
      );
    // Driven chains can agree on a wrong answer, so they must also cross on their own.
    const arrivals = batches.flatMap((batch) => batch.arrivals);
    const hasCrossed = arrivals.reduce((sum, count) => sum + count) >= TRIAL_ARRIVALS * arrivals.length;
    const hasPassed = tuning.isTrial && hasCrossed;
    const crossesFreely = hasPassed && this.usesClusters;
    return { tuning: { ...learned, range, settled, crossesFreely }, settled: settled && hasPassed };
  }

  freeze(tuning: BandTuning, batches: TallyingBatch[]): BandTuning {
    for (const batch of batches) Object.assign(batch, { proposalCounts: undefined, origins: undefined });
    const { logWeights, range } = this.weightsToFreeze(tuning);
    const visits = new ProposalTally(this.bands, tuning.proposalCounts).totals();
    if (!this.isSlow) {
      const { depth } = this.profileOf(tuning.logMass, visits);
      recallStrays(batches, (state) => depth[this.bands.of(this.model.energy(state))] > STRAY_DEPTH);
    }
    const logMass = whereVisited(tuning.logMass, visits);
    return {
      ...tuning,
      logMass,
      logWeights: [logWeights],
      range,
      patience: Infinity,
      proposalCounts: undefined,
    };
  }
}
