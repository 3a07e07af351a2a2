import { logSumExp } from "../../core/log-space.js";

/** Shifts log weights so that the weights sum to one. */
export function logNormalise(logWeights: Float64Array): Float64Array {
  const logTotal = logSumExp(logWeights);
  return logWeights.map((logWeight) => logWeight - logTotal);
}
