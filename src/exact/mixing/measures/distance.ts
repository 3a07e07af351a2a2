import { logStationaryLaw, mixingTime, mostMixingSteps } from "../../chain/index.js";
import { exact, unlessTooLarge } from "../../matrix/findings.js";
import { requireWithin } from "../limits.js";
import { isPlainMetropolis } from "../local-part.js";
import type { DistanceFigures } from "../result.js";
import { orderedStart } from "../sectors.js";
import { bound } from "./bound.js";
import { log10GapOf } from "./gap.js";
import type { Measure, Study } from "./measure.js";

/** Matrix entries to visit: about a minute of one core. */
const BUDGET = 2e10;

/** The bound on the gap needs no matrix, so it refuses most hopeless requests at once. */
function check(study: Study): void {
  const { subject, sectors } = study;
  const { model } = subject;
  const { count } = sectors.pinned;
  const mostSteps = mostMixingSteps(count, 2 * model.move.alternatives * count, BUDGET);
  // A sampler may have no bound, and is then judged by its gap.
  const log10Bound =
    isPlainMetropolis(subject) && unlessTooLarge(() => exact(bound.take(study).log10GapUpperBound)).value;
  if (log10Bound) requireWithin(mostSteps, 10 ** -log10Bound, "steps to mix, or more");
}

function take({ subject, sectors, chainIn }: Study): DistanceFigures {
  const chain = chainIn(sectors.pinned);
  const { matrix, space, isReversible } = chain;
  // The gap is quick, and says at once whether following the law is hopeless.
  if (isReversible) {
    const relaxationSteps = 10 ** -(log10GapOf(chain, subject.model.sites) ?? 0);
    requireWithin(mostMixingSteps(matrix.size, matrix.rates.length, BUDGET), relaxationSteps, "steps to mix");
  }
  const logLaw = isReversible ? chain.logWeights : logStationaryLaw(matrix);
  const start = space.startAt(orderedStart(subject.model));
  const { mixingSteps, curve } = mixingTime(matrix, logLaw, start, {
    budget: BUDGET,
    holding: matrix.holding,
    reversible: isReversible,
  });
  return { mixingSteps, distanceCurve: curve };
}

export const distance: Measure = {
  field: "mixingSteps",
  title: "the distance",
  needs: ({ pinned }) => [pinned],
  check,
  take,
};
