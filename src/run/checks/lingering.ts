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
/** Until then a sampler that tunes itself is not yet the one that will measure. */
const UNTUNED_DRAWS = 128;

/** The end of the last long stay that a chain made, on its way from the start, far from where it ended up. */
function lastPlateau(
  trace: Trace,
  observable: number,
  { mean, sd }: Estimate,
): Trace["approach"][number] | undefined {
  const distances = trace.approach.map(({ values }) => Math.abs(values[observable] - mean));
  return trace.approach.findLast((_, entry) => {
    if (entry < PLATEAU_ENTRIES) return false;
    const stay = distances.slice(entry - PLATEAU_ENTRIES, entry + 1);
    return Math.min(...stay) > FAR * sd && distances[entry] >= PLATEAU_KEEPS * stay[0];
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
    for (const { start, trace } of [...chains, ...probes]) {
      const plateau = lastPlateau(trace, observable, estimate);
      if (!plateau || !(plateau.age > (AUTOCORRELATION_TIMES * draws) / estimate.ess)) continue;
      if (isTuned && plateau.age < UNTUNED_DRAWS) continue;
      const shiftPerStay = (Math.abs(plateau.values[observable] - estimate.mean) * plateau.age) / draws;
      if (STAYS * shiftPerStay <= estimate.mcse || isNegligible(evidence, plateau.values)) continue;
      const place = `${model.observables[observable]} ${significant(plateau.values[observable], 3)}`;
      const finding =
        `a chain from the ${start} start lingered near ${place} for ${significant(plateau.age / drawsPerSweep, 2)} ` +
        "sweeps, and returns there are too rare to weigh that phase";
      return [{ status: "undecided", finding }];
    }
  }
  return [];
}
