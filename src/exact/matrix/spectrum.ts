import { log10AbsoluteGap } from "../chain/absolute-gap.js";
import { generalGaps, MOST_DENSE_STATES } from "../chain/general-gaps.js";
import { log10DirichletEigenvalue, spectralGap } from "../chain/index.js";
import type { Block } from "./blocks.js";
import { exact, type Finding, unlessTooLarge } from "./findings.js";

/** Both as log10, which is −Infinity for a gap that is truly zero. */
export interface Gaps {
  gap: Finding<number>;
  absoluteGap: Finding<number>;
}

function both(finding: Finding<number>): Gaps {
  return { gap: finding, absoluteGap: finding };
}

function approximateGaps({ chain }: Block): Gaps {
  const { gap, absoluteGap } = generalGaps(chain);
  const reason =
    chain.size > MOST_DENSE_STATES
      ? `without reversibility, past ${MOST_DENSE_STATES} states only a gap that stands clear of the other eigenvalues is found`
      : "without reversibility, a gap under 1e-10 of the fastest rate cannot be resolved, nor one that rounding moves";
  const finding = (value?: number): Finding<number> =>
    value === undefined ? { reason } : { value: Math.log10(value), kind: "approximate" };
  return { gap: finding(gap), absoluteGap: finding(absoluteGap) };
}

function blockGaps(block: Block, knownGap?: number): Gaps {
  const { chain, logLaw, holding, closed, reversible, period } = block;
  if (chain.size === 1) return both(exact(chain.killing ? Math.log10(chain.killing[0]) : Infinity));
  const isPeriodic = closed && period !== 1;
  if (!reversible || !logLaw)
    return { ...approximateGaps(block), ...(isPeriodic && { absoluteGap: exact(-Infinity) }) };
  if (!closed) return both(unlessTooLarge(() => exact(log10DirichletEigenvalue(chain, logLaw))));
  const gap = unlessTooLarge(() => exact(knownGap ?? spectralGap(chain, logLaw).log10Gap));
  const log10Gap = gap.value;
  if (log10Gap === undefined) return both(gap);
  const absolute = (): Finding<number> =>
    exact(isPeriodic ? -Infinity : log10AbsoluteGap(chain, logLaw, holding, log10Gap));
  return { gap, absoluteGap: unlessTooLarge(absolute) };
}

function least(findings: Finding<number>[]): Finding<number> {
  // Zero is least whatever the unknown ones are; otherwise one unknown leaves the least unknown.
  const rank = ({ value }: Finding<number>): number => value ?? -Number.MAX_VALUE;
  return findings.reduce((best, finding) => (rank(finding) < rank(best) ? finding : best));
}

/** A chain's eigenvalues are those of its classes together. `knownGap` is that of an irreducible chain. */
export function chainGaps(blocks: Block[], knownGap?: number): Gaps {
  if (blocks.filter(({ closed }) => closed).length > 1) return both(exact(-Infinity));
  if (blocks.length === 1 && blocks[0].chain.size === 1)
    return both({ reason: "one state has no second eigenvalue" });
  const gaps = blocks.map((block) => blockGaps(block, knownGap));
  return {
    gap: least(gaps.map(({ gap }) => gap)),
    absoluteGap: least(gaps.map(({ absoluteGap }) => absoluteGap)),
  };
}
