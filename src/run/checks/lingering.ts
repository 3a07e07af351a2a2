import { significant } from "../../core/digits.js";
import type { Estimate } from "../../stats/estimate.js";
import type { Trace } from "../../stats/trace.js";
import type { Check } from "../../stats/verdict.js";
import type { Evidence } from "./evidence.js";
import { isNegligible } from "./exact-law.js";

/** A phase nearer than this many standard deviations shows in the ESS. */
const FAR = 4;
/** Eight entries of an approach span a factor of four in age. */
const PLATEAU_ENTRIES = 8;
/** Relaxation and coarsening both close more than a quarter of the distance in that time. */
const PLATEAU_KEEPS = 0.75;
const AUTOCORRELATION_TIMES = 3;
/** An error bar takes in a phase once it is as wide as this many stays there. */
const STAYS = 4;
/** A phase holds most of the chains that start in it. A defect left by a quench, such as a stripe, holds a few. */
const CAUGHT_SHARE = 0.7;
/** Until then a sampler that tunes itself is not yet the one that will measure. */
const UNTUNED_DRAWS = 128;

/** Whether an observable stayed far from its mean, and came little nearer, over the entries up to this one. */
function stayedFar(
  { approach }: Trace,
  entry: number,
  observable: number,
  { mean, sd }: Estimate,
): { wasFar: boolean; stayed: boolean } {
  const distances = approach
    .slice(entry - PLATEAU_ENTRIES, entry + 1)
    .map(({ values }) => Math.abs(values[observable] - mean));
  const kept = distances[PLATEAU_ENTRIES] >= PLATEAU_KEEPS * distances[0];
  return { wasFar: distances[0] > FAR * sd, stayed: kept && Math.min(...distances) > FAR * sd };
}

/** The end of the last long stay that a chain made, on its way from the start, far from where it ended up. */
function lastPlateau(
  trace: Trace,
  observable: number,
  { assessed }: Evidence,
): Trace["approach"][number] | undefined {
  return trace.approach.findLast((_, entry) => {
    if (entry < PLATEAU_ENTRIES || !stayedFar(trace, entry, observable, assessed[observable].estimate).stayed)
      return false;
    // While domains coarsen, the order parameter may stand still, but the energy keeps falling.
    const energy = stayedFar(trace, entry, 0, assessed[0].estimate);
    return energy.stayed || !energy.wasFar;
  });
}

/**
 * Chains that lingered in a phase, left it and never came back all agree, yet the phase may hold enough mass to
 * matter: a single return would have moved the mean by more than its error bar allows.
 */
export function lingeringChecks(evidence: Evidence, isTuned: boolean): Check[] {
  const { model, chains, probes, assessed, drawsPerSweep } = evidence;
  const draws = chains.length * chains[0].trace.draws;
  for (const [observable, { estimate }] of assessed.entries()) {
    if (observable > 0 && model.observables[observable] !== model.orderParameter?.observable) continue;
    const shortest = Math.max((AUTOCORRELATION_TIMES * draws) / estimate.ess, isTuned ? UNTUNED_DRAWS : 0);
    for (const start of model.starts) {
      const started = [...chains, ...probes].filter((chain) => chain.start === start);
      const plateaus = started
        .flatMap(({ trace }) => lastPlateau(trace, observable, evidence) ?? [])
        .filter(({ age }) => age > shortest);
      if (plateaus.length === 0 || plateaus.length < CAUGHT_SHARE * started.length) continue;

      const { age, values } = plateaus.reduce((longest, next) => (next.age > longest.age ? next : longest));
      const shiftPerStay = (Math.abs(values[observable] - estimate.mean) * age) / draws;
      if (STAYS * shiftPerStay <= estimate.mcse || isNegligible(evidence, values)) continue;
      const place = `${model.observables[observable]} ${significant(values[observable], 3)}`;
      const finding =
        `chains from the ${start} start lingered near ${place} for up to ${significant(age / drawsPerSweep, 2)} ` +
        "sweeps, and returns there are too rare to weigh that phase";
      return [{ status: "undecided", finding }];
    }
  }
  return [];
}
