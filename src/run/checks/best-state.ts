import { significant } from "../../core/digits.js";
import { normalise } from "../../core/log-space.js";
import { thinnedPool } from "../../stats/trace.js";
import type { Check } from "../../stats/verdict.js";
import { coincide, type Evidence, EXPECTED_VISITS } from "./evidence.js";

/** Of the mass that is due. A smaller shortfall may come from the errors of log Z and of the ESS. */
const LEAST_VISITED_SHARE = 0.5;

/**
 * With log Z, the mass of any one state is known. Chains may have met a heavy state at their start or while tuning,
 * and hardly found the way back to it.
 */
export function bestStateChecks({ chains, assessed, beta, bestEnergy, logZ }: Evidence): Check[] {
  if (bestEnergy === undefined || !logZ) return [];
  const { columns, logWeights } = thinnedPool(
    chains.map(({ trace }) => trace),
    1,
  );
  const sampled = normalise(logWeights).reduce(
    (sum, weight, draw) => (coincide(columns[0][draw], bestEnergy) ? sum + weight : sum),
    0,
  );
  // If the run missed that state, so did its log Z.
  const mass = 1 / (1 + Math.exp(logZ.value + beta * bestEnergy));
  const independent = Math.min(assessed[0].estimate.ess || Infinity, logWeights.length);
  // The squared deviation of a Poisson count. With no visit at all, it is the number that were due.
  const surprise = ((mass - sampled) ** 2 * independent) / mass;
  if (sampled >= LEAST_VISITED_SHARE * mass || !(surprise > EXPECTED_VISITS)) return [];
  const finding = `the best state seen holds about ${significant(100 * mass, 2)}% of the mass, but the chains seldom return to it`;
  return [{ status: "undecided", finding }];
}
