import { logSumExp } from "../../../core/log-space.js";
import { log10DirichletEigenvalue, mixingTimeBounds, spectralGap } from "../../chain/index.js";
import type { GapFigures, Measured } from "../result.js";
import type { SectorChain } from "../sector-chain.js";
import { type Measure, NOT_REVERSIBLE, type Study } from "./measure.js";

const NO_GAP: GapFigures = {
  log10Gap: null,
  log10SymmetricGap: null,
  log10SwitchingGap: null,
  log10RelaxationSteps: null,
  mixingBounds: null,
};

export function log10GapOf({ matrix, logWeights }: SectorChain): number | null {
  return matrix.size > 1 ? spectralGap(matrix, logWeights).log10Gap : null;
}

/** ln of the probability of the least likely configuration. */
function logLeastProbability({ space, logWeights }: SectorChain): number {
  const least = logWeights.reduce((low, own, state) => Math.min(low, own - space.logSizes[state]), Infinity);
  return least - logSumExp(logWeights);
}

function take({ subject, sectors, chainIn }: Study): Measured<GapFigures> {
  const symmetric = chainIn(sectors.symmetric);
  if (!symmetric.isReversible) return { ...NO_GAP, notes: { log10Gap: NOT_REVERSIBLE } };
  const log10SymmetricGap = log10GapOf(symmetric);
  const other = chainIn(sectors.odd ?? sectors.pinned);
  const log10SwitchingGap = sectors.odd ? log10DirichletEigenvalue(other.matrix, other.logWeights) : null;
  const log10OtherGap = other === symmetric ? null : (log10SwitchingGap ?? log10GapOf(other));
  const log10Gap = Math.min(log10SymmetricGap ?? Infinity, log10OtherGap ?? Infinity);
  if (log10Gap === Infinity) return { ...NO_GAP, notes: { log10Gap: "the model has one state" } };
  symmetric.requireResolved(-log10Gap);
  const ignoresSymmetry = other === symmetric && subject.model.symmetry !== undefined;
  const noSymmetricGap = ignoresSymmetry
    ? "the model lists every state, and no symmetric classes"
    : undefined;
  const reason = log10SymmetricGap === null ? "all states are of one class" : noSymmetricGap;
  return {
    log10Gap,
    log10SymmetricGap: reason ? null : log10SymmetricGap,
    log10SwitchingGap,
    log10RelaxationSteps: -log10Gap,
    mixingBounds: mixingTimeBounds(log10Gap, logLeastProbability(symmetric)),
    kinds: { mixingBounds: "bounds" },
    notes: reason ? { log10SymmetricGap: reason } : {},
  };
}

export const gap: Measure = { needs: ({ symmetric, odd, pinned }) => [symmetric, odd ?? pinned], take };
