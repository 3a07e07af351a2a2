import { logStationaryLaw, mixingTime, mostMixingSteps } from "../../chain/index.js";
import { requireWithin } from "../limits.js";
import type { DistanceFigures } from "../result.js";
import { orderedStart } from "../sectors.js";
import { log10GapOf } from "./gap.js";
import type { Measure, Study } from "./measure.js";

/** Matrix entries to visit: about a minute of one core. */
const BUDGET = 2e10;

function take({ subject, sectors, chainIn }: Study): DistanceFigures {
  const chain = chainIn(sectors.pinned);
  const { matrix, space, isReversible } = chain;
  // The gap is quick, and says at once whether following the law is hopeless.
  if (isReversible) {
    const relaxationSteps = 10 ** -(log10GapOf(chain, subject.model.sites) ?? 0);
    requireWithin(mostMixingSteps(matrix, BUDGET), relaxationSteps, "steps to mix");
  }
  const logLaw = isReversible ? chain.logWeights : logStationaryLaw(matrix);
  const start = space.startAt(orderedStart(subject.model));
  const { mixingSteps, curve } = mixingTime(matrix, logLaw, start, {
    budget: BUDGET,
    holding: matrix.holding,
  });
  return { mixingSteps, distanceCurve: curve };
}

export const distance: Measure = {
  field: "mixingSteps",
  title: "the distance",
  needs: ({ pinned }) => [pinned],
  take,
};
