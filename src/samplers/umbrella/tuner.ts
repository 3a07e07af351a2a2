import type { Tuner } from "../../core/sampler.js";
import { totalOf } from "../../stats/block-sums.js";
import { mbar } from "../../stats/mbar.js";
import { isInDoubt, Profile, TRUSTED_DEPTH } from "../multicanonical/profile.js";
import type { Shuttle } from "../multicanonical/round-trips.js";
import { recallStrays } from "../multicanonical/strays.js";
import type { UmbrellaOptions } from "./options.js";
import { evenCentres, MOST_WINDOWS, Potentials, SPACING, stiffnessFor, type Windows } from "./windows.js";

/** The first lets each start relax into its phase, and the second measures where that lies. */
const PILOT_ROUNDS = 2;
const MOST_AT_FIRST = 64;
/** Windows that fail to overlap in spite of so many sweeps in each are too soft for the barrier between them. */
const PATIENT_SWEEPS = 16;

export interface Tuning {
  stage: "pilot" | "pulling" | "frozen";
  rounds: number;
  /** The sweeps in this round. */
  sweeps: number;
  windows: Windows;
  freeEnergies?: Float64Array;
  /** Between neighbouring windows; zero if MBAR could not join them. */
  leastOverlap?: number;
  settled: boolean;
}

export interface Batch<State> extends Shuttle {
  states: State[];
  sweepsInRound: number;
  /** In a pilot round, each chain's values of the observable. */
  pilotValues: number[][];
  /** While pulling, each window's draws in each bin. */
  histograms: Float64Array[];
}

/** Every window counts as visited: its mass is exp(−free energy). */
export function profileOf({ windows, freeEnergies }: Tuning): Profile {
  const logMass = freeEnergies?.map((freeEnergy) => -freeEnergy) ?? new Float64Array(windows.centres.length);
  return new Profile(logMass, new Float64Array(logMass.length).fill(1));
}

function spreadOf(values: number[]): number {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return Math.hypot(...values.map((value) => value - mean)) / Math.sqrt(values.length);
}

/** Lays windows from phase to phase, and pulls the chains through them until MBAR gives the same answer twice. */
export class PullingTuner<State> implements Tuner<Tuning, Batch<State>> {
  readonly firstRound = 16;

  constructor(
    private readonly options: UmbrellaOptions,
    private readonly observed: (state: State) => number,
  ) {}

  private windowsAt(centres: number[]): Windows {
    return { centres, stiffness: this.options.stiffness ?? stiffnessFor(centres) };
  }

  initial(): Tuning {
    const { centres, freeEnergies } = this.options;
    const fresh = { rounds: 0, sweeps: 0, windows: this.windowsAt(centres ?? [0]), settled: false };
    if (freeEnergies) return { ...fresh, stage: "frozen", freeEnergies: Float64Array.from(freeEnergies) };
    return { ...fresh, stage: centres ? "pulling" : "pilot" };
  }

  beginRound(tuning: Tuning, batches: Batch<State>[], sweeps: number): Tuning {
    const { centres } = tuning.windows;
    const { ofWindow } = new Potentials(this.options.observable, tuning.windows);
    const middle = (centres[0] + centres[centres.length - 1]) / 2;
    for (const batch of batches) {
      batch.sweepsInRound = 0;
      batch.pilotValues = batch.states.map(() => []);
      batch.histograms = ofWindow.map(({ length }) => new Float64Array(length));
      batch.heading = batch.states.map((state) => +(this.observed(state) < middle));
    }
    return { ...tuning, sweeps, rounds: tuning.rounds + 1 };
  }

  /** A window as wide as a phase is stiff enough, as a rule, to hold a chain on the barrier between phases. */
  private windowsFromPilot(batches: Batch<State>[]): Windows {
    const { windows, stiffness } = this.options;
    const series = batches.flatMap(({ pilotValues }) => pilotValues);
    const low = Math.min(...series.map((values) => Math.min(...values)));
    const high = Math.max(...series.map((values) => Math.max(...values)));
    const spreads = Float64Array.from(series, spreadOf).sort();
    const width = stiffness ? stiffness ** -0.5 : spreads[spreads.length >> 1];
    const needed = 1 + Math.ceil((high - low) / (SPACING * width));
    return this.windowsAt(
      evenCentres(low, high, windows ?? Math.min(needed, stiffness ? MOST_WINDOWS : MOST_AT_FIRST)),
    );
  }

  private withoutOverlap(tuning: Tuning): Tuning {
    const { windows, centres, stiffness } = this.options;
    const old = tuning.windows.centres;
    const count = 2 * old.length - 1;
    const isFixed = (windows ?? centres ?? stiffness) !== undefined;
    const apart = { ...tuning, leastOverlap: 0, settled: false };
    if (isFixed || count > MOST_WINDOWS || tuning.sweeps < PATIENT_SWEEPS * old.length) return apart;
    return {
      ...apart,
      windows: this.windowsAt(evenCentres(old[0], old[old.length - 1], count)),
      freeEnergies: undefined,
    };
  }

  private joinWindows(tuning: Tuning, batches: Batch<State>[]): Tuning {
    const { ofWindow } = new Potentials(this.options.observable, tuning.windows);
    const pooled = ofWindow.map((_, window) => totalOf(batches.map(({ histograms }) => histograms[window])));
    const draws = totalOf(pooled);
    const whereSeen = (ofBin: Float64Array): Float64Array => ofBin.filter((_, bin) => draws[bin] > 0);
    const reducedPotentials = ofWindow.map(whereSeen);
    const multiplicities = pooled.map(whereSeen);
    const sampleCounts = multiplicities.map((histogram) => histogram.reduce((sum, count) => sum + count));
    // The round was cut short, or had too few moves to go round.
    if (sampleCounts.includes(0)) return tuning;
    const { status, freeEnergies, overlap } = mbar({ reducedPotentials, sampleCounts, multiplicities });
    if (status !== "overlap") return this.withoutOverlap(tuning);

    const leastOverlap = Math.min(1, ...overlap.slice(1).map((row, previous) => row[previous]));
    const joined = { ...tuning, freeEnergies, leastOverlap };
    const [before, after] = [tuning, joined].map(profileOf);
    const agrees = (depth: number, window: number): boolean =>
      !isInDoubt(after.height(window) - (before.logMass[window] - before.logMass[after.heaviest]), depth);
    return { ...joined, settled: tuning.freeEnergies !== undefined && after.depth.every(agrees) };
  }

  endRound(tuning: Tuning, batches: Batch<State>[]): { tuning: Tuning; settled: boolean } {
    if (tuning.stage === "pulling") {
      const joined = this.joinWindows(tuning, batches);
      return { tuning: joined, settled: joined.settled };
    }
    if (tuning.rounds < PILOT_ROUNDS) return { tuning, settled: false };
    return {
      tuning: { ...tuning, stage: "pulling", windows: this.windowsFromPilot(batches) },
      settled: false,
    };
  }

  freeze(tuning: Tuning, batches: Batch<State>[]): Tuning {
    for (const batch of batches) Object.assign(batch, { pilotValues: [], histograms: [] });
    const { depth } = profileOf(tuning);
    recallStrays(batches, (state) => {
      const distances = tuning.windows.centres.map((centre) => Math.abs(centre - this.observed(state)));
      return depth[distances.indexOf(Math.min(...distances))] > TRUSTED_DEPTH;
    });
    return { ...tuning, stage: "frozen" };
  }
}
