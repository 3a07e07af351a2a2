import { logSumExp } from "../../../core/log-space.js";
import {
  iteratedGap,
  LEAST_ITERATED_GAP,
  log10DirichletEigenvalue,
  mixingTimeBounds,
  spectralGap,
} from "../../chain/index.js";
import { mostEliminatedStates, requireWithin, suitsIteration } from "../limits.js";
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

/** The slowest rate in a sector: its gap, or in an odd sector, where the chain is killed, its lowest eigenvalue. */
export function log10GapOf({ matrix, logWeights }: SectorChain, sites: number): number | null {
  const { size, killing } = matrix;
  if (size === 1 && !killing) return null;
  if (suitsIteration(size, sites)) {
    const iterated = iteratedGap(matrix, logWeights);
    if (iterated) return iterated.log10Gap;
    requireWithin(
      mostEliminatedStates(sites),
      size,
      `states eliminated, as the gap is below ${LEAST_ITERATED_GAP}`,
    );
  }
  return killing ? log10DirichletEigenvalue(matrix, logWeights) : spectralGap(matrix, logWeights).log10Gap;
}

/** ln of the probability of the least likely configuration. */
function logLeastProbability({ space, logWeights }: SectorChain): number {
  const least = logWeights.reduce((low, own, state) => Math.min(low, own - space.logSizes[state]), Infinity);
  return least - logSumExp(logWeights);
}

function take({ subject, sectors, chainIn }: Study): Measured<GapFigures> {
  const symmetric = chainIn(sectors.symmetric);
  if (!symmetric.isReversible) return { ...NO_GAP, notes: { log10Gap: NOT_REVERSIBLE } };
  const { sites, symmetry } = subject.model;
  const log10SymmetricGap = log10GapOf(symmetric, sites);
  const other = chainIn(sectors.odd ?? sectors.pinned);
  const log10OtherGap = other === symmetric ? null : log10GapOf(other, sites);
  const log10Gap = Math.min(log10SymmetricGap ?? Infinity, log10OtherGap ?? Infinity);
  if (log10Gap === Infinity) return { ...NO_GAP, notes: { log10Gap: "the model has one state" } };
  symmetric.requireResolved(-log10Gap);
  const ignoresSymmetry = other === symmetric && symmetry !== undefined;
  const noSymmetricGap = ignoresSymmetry
    ? "the model lists every state, and no symmetric classes"
    : undefined;
  const reason = log10SymmetricGap === null ? "all states are of one class" : noSymmetricGap;
  return {
    log10Gap,
    log10SymmetricGap: reason ? null : log10SymmetricGap,
    log10SwitchingGap: sectors.odd ? log10OtherGap : null,
    log10RelaxationSteps: -log10Gap,
    mixingBounds: mixingTimeBounds(log10Gap, logLeastProbability(symmetric)),
    kinds: { mixingBounds: "bounds" },
    notes: reason ? { log10SymmetricGap: reason } : {},
  };
}

export const gap: Measure = {
  field: "log10Gap",
  title: "the exact gap",
  needs: ({ symmetric, odd, pinned }) => [symmetric, odd ?? pinned],
  canIterate: true,
  take,
};
