import { log10HittingProbabilities, type SparseChain } from "../chain/index.js";
import { type Block, isClosed } from "./blocks.js";
import type { Ledger } from "./findings.js";
import { fromLog10 } from "./passage.js";
import type { MatrixClass } from "./result.js";

/** Each costs one elimination and one number for every state. */
const MOST_ABSORBING_CLASSES = 20;

export function lawFields(logLaw: Float64Array): { stationary: Float64Array; log10Stationary: Float64Array } {
  return { stationary: logLaw.map(Math.exp), log10Stationary: logLaw.map((logMass) => logMass / Math.LN10) };
}

export function describeClasses(
  chain: SparseChain,
  blocks: Block[],
  labels: string[],
  ledger: Ledger,
): MatrixClass[] {
  const closedCount = blocks.filter(isClosed).length;
  const hasChoice = closedCount > 1 && closedCount < blocks.length;
  const isAffordable = closedCount <= MOST_ABSORBING_CLASSES;
  if (hasChoice && !isAffordable) {
    const reason = `limited to ${MOST_ABSORBING_CLASSES} closed classes, not ${closedCount}; name one with --to`;
    ledger.record("absorption", { reason });
  }
  return blocks.map((block) => {
    const { states, closed, period } = block;
    const outline = { states: states.map((state) => labels[state]), closed, period };
    if (!isClosed(block)) return outline;
    const log10Absorption = hasChoice && isAffordable ? log10HittingProbabilities(chain, states) : undefined;
    const absorption = log10Absorption && { absorption: fromLog10(log10Absorption), log10Absorption };
    return { ...outline, ...lawFields(block.logLaw), ...absorption };
  });
}
