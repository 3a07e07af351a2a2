import { ProposalTally } from "../../core/proposal-tally.js";
import type { Tuner } from "../../core/sampler.js";
import type { Bands } from "../../core/weight.js";
import { fitBandMasses } from "./fit.js";
import { Profile, type Range } from "./profile.js";

export interface BandTuning {
  /** While learning, one table that leads to each end of the range; once frozen, a single table. */
  logWeights: Float64Array[];
  /** Chains shuttle between its ends. */
  range: Range;
  /** A chain that has not arrived after so many sweeps turns back. */
  patience: number;
  rounds: number;
  settled: boolean;
  logMass: Float64Array;
  /** The proposals of all rounds so far; dropped on freezing. */
  proposalCounts?: Float64Array;
}

export interface TallyingBatch {
  proposalCounts?: Float64Array;
}

/** Rounds that cross all energies before any are given up as unimportant. */
const SURVEY_ROUNDS = 3;
/** Sets a drift that crosses the range about twice in a round. */
const TILT = 48;
/** Two rounds agree on a band if its log mass moved by less than this, plus a share of its depth. */
const TOLERANCE = 0.5;
const TOLERANCE_PER_DEPTH = 0.25;

/**
 * A flat random walk needs the square of the range to cross it. So, while learning, chains are driven to and
 * fro by a tilt that halves each round: proposal counts do not care what weights they were gathered under.
 */
export class ShuttleTuner implements Tuner<BandTuning, TallyingBatch> {
  readonly firstRound = 16;

  constructor(
    private readonly bands: Bands,
    private readonly sites: number,
    private readonly beta: number,
  ) {}

  initial(): BandTuning {
    const { bands } = this;
    return {
      logWeights: [],
      range: [0, bands.count - 1],
      patience: Infinity,
      rounds: 0,
      settled: false,
      logMass: new Float64Array(bands.count),
      proposalCounts: new ProposalTally(bands).counts,
    };
  }

  private boltzmannPlus(boosts: Float64Array): Float64Array {
    return boosts.map((boost, band) => boost - this.beta * this.bands.energyAt(band + 0.5));
  }

  beginRound(tuning: BandTuning, batches: TallyingBatch[], sweeps: number): BandTuning {
    for (const batch of batches) batch.proposalCounts = new ProposalTally(this.bands).counts;
    const [first, last] = tuning.range;
    const tilt = (TILT * (last - first + 1)) / (this.sites * sweeps);
    const logWeights = tuning.range.map((destination) =>
      this.boltzmannPlus(
        tuning.logMass.map((logMass, band) => -logMass - tilt * Math.abs(band - destination)),
      ),
    );
    return { ...tuning, logWeights, patience: sweeps / 2 };
  }

  endRound(tuning: BandTuning, batches: TallyingBatch[]): { tuning: BandTuning; settled: boolean } {
    const fresh = new ProposalTally(this.bands);
    for (const batch of batches) new ProposalTally(this.bands, batch.proposalCounts).moveTo(fresh.counts);
    const freshVisits = fresh.totals();
    const tally = new ProposalTally(this.bands, tuning.proposalCounts);
    const oldVisits = tally.totals();
    // Older counts were gathered further from equilibrium, so they fade wherever new ones outnumber them.
    tally.counts.forEach((count, index) => {
      const band = Math.floor(index / tally.rowLength);
      tally.counts[index] = fresh.counts[index] + (freshVisits[band] > oldVisits[band] ? count / 2 : count);
    });

    const { logMass, connected } = fitBandMasses(tally, this.beta);
    const learned = { ...tuning, logMass, rounds: tuning.rounds + 1 };
    if (learned.rounds <= SURVEY_ROUNDS || !connected) return { tuning: learned, settled: false };

    const profile = new Profile(logMass, tally.totals());
    const [first, last] = tuning.range;
    const isInDoubt = (band: number): boolean => {
      const change = profile.height(band) - (tuning.logMass[band] - tuning.logMass[profile.heaviest]);
      // A valley that the round meant to cross, and did not, is in doubt by all of its depth.
      const wasMissed = freshVisits[band] === 0 && band >= first && band <= last;
      const doubt = wasMissed ? -profile.height(band) - profile.depth[band] : Math.abs(change);
      return doubt > TOLERANCE + TOLERANCE_PER_DEPTH * profile.depth[band];
    };
    const settled = !profile.visits.some((visits, band) => visits > 0 && isInDoubt(band));
    return { tuning: { ...learned, range: profile.core(isInDoubt), settled }, settled };
  }

  freeze({ proposalCounts, ...tuning }: BandTuning, batches: TallyingBatch[]): BandTuning {
    for (const batch of batches) batch.proposalCounts = undefined;
    const profile = new Profile(tuning.logMass, new ProposalTally(this.bands, proposalCounts).totals());
    const logWeights = [this.boltzmannPlus(profile.boosts())];
    return { ...tuning, logWeights, range: profile.core(), patience: Infinity };
  }
}
