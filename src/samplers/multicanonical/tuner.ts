import type { Model } from "../../core/model.js";
import { ProposalTally } from "../../core/proposal-tally.js";
import type { Tuner } from "../../core/sampler.js";
import type { Bands } from "../../core/weight.js";
import { fitBandMasses } from "./fit.js";
import { boltzmannPlus, type FlatWeights, flatWeights } from "./flat-walk.js";
import { heatedProfile } from "./hot-range.js";
import { hasSlowModes, tiltsFor } from "./pace.js";
import { isInDoubt, Profile, type Range, TRUSTED_DEPTH } from "./profile.js";
import type { Shuttle } from "./round-trips.js";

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
  logMass: Float64Array;
  /** The proposals of all rounds so far; dropped on freezing. */
  proposalCounts?: Float64Array;
}

export interface TallyingBatch extends Shuttle {
  proposalCounts?: Float64Array;
}

/** Rounds that cross all energies before any are given up as unimportant. */
const SURVEY_ROUNDS = 3;
const BYPASS_DEPTH = 2;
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

  constructor(
    private readonly bands: Bands,
    private readonly model: Model,
    private readonly beta: number,
    private readonly wanted?: Range,
  ) {}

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
    return flatWeights(profile, this.bands, this.beta);
  }

  beginRound(tuning: BandTuning, batches: TallyingBatch[], sweeps: number): BandTuning {
    for (const batch of batches) {
      batch.proposalCounts = new ProposalTally(this.bands).counts;
      batch.arrivals.fill(0);
    }
    if (tuning.settled) {
      const { logWeights, range } = this.weightsToFreeze(tuning);
      return { ...tuning, logWeights: [logWeights, logWeights], range, patience: Infinity, isTrial: true };
    }
    const tilts = tiltsFor(
      tuning.range,
      this.model.sites * sweeps,
      this.bands.reach,
      hasSlowModes(this.model),
    );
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
    const fresh = new ProposalTally(this.bands);
    for (const batch of batches) new ProposalTally(this.bands, batch.proposalCounts).moveTo(fresh.counts);
    const freshVisits = fresh.totals();
    const tally = new ProposalTally(this.bands, tuning.proposalCounts);
    const oldVisits = tally.totals();
    const isSlow = hasSlowModes(this.model);
    // Older counts were gathered further from equilibrium, so they fade wherever new ones outnumber them.
    tally.counts.forEach((count, index) => {
      const band = Math.floor(index / tally.rowLength);
      const fades = isSlow ? 4 * freshVisits[band] > oldVisits[band] : freshVisits[band] > oldVisits[band];
      tally.counts[index] = fresh.counts[index] + (fades ? count / (isSlow ? 4 : 2) : count);
    });

    const { logMass, connected } = fitBandMasses(tally, this.beta);
    const learned = { ...tuning, logMass, settled: false, rounds: tuning.rounds + 1 };
    if (learned.rounds <= SURVEY_ROUNDS || !connected) return { tuning: learned, settled: false };

    const profile = this.profileOf(logMass, tally.totals());
    const [first, last] = tuning.range;
    const needsWork = (band: number): boolean => {
      if (isBypassed(profile, band, this.bands.reach)) return false;
      const change = profile.height(band) - (tuning.logMass[band] - tuning.logMass[profile.heaviest]);
      // A valley that the round meant to cross, and did not, is in doubt by all of its depth.
      const wasMissed = freshVisits[band] === 0 && band >= first && band <= last;
      const doubt = wasMissed ? -profile.height(band) - profile.depth[band] : change;
      return isInDoubt(isSlow ? doubt / 2 : doubt, profile.depth[band]);
    };
    const settled = !profile.visits.some((visits, band) => visits > 0 && needsWork(band));
    const range = profile.core((band) => needsWork(band) || (isSlow && profile.depth[band] <= TRUSTED_DEPTH));
    // Driven chains can agree on a wrong answer, so where modes are slow they must also cross on their own.
    const arrivals = batches.flatMap((batch) => batch.arrivals);
    const hasCrossed = arrivals.reduce((sum, count) => sum + count) >= TRIAL_ARRIVALS * arrivals.length;
    const isDone = settled && (!isSlow || (tuning.isTrial && hasCrossed));
    return { tuning: { ...learned, range, settled }, settled: isDone };
  }

  freeze(tuning: BandTuning, batches: TallyingBatch[]): BandTuning {
    for (const batch of batches) batch.proposalCounts = undefined;
    const { logWeights, range } = this.weightsToFreeze(tuning);
    const visits = new ProposalTally(this.bands, tuning.proposalCounts).totals();
    const logMass = tuning.logMass.map((value, band) => (visits[band] > 0 ? value : -Infinity));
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
