import { type Conductance, conductance, reversibilise, spectralGap } from "../chain/index.js";
import type { ClosedBlock } from "./blocks.js";
import { exact, type Finding, unlessTooLarge } from "./findings.js";

export interface Bottleneck extends Conductance {
  /** The gap that Cheeger's inequality is about: that of the mean of the chain and its time reversal. */
  log10ReversibilisedGap: number;
}

export function findBottleneck(whole: ClosedBlock | undefined): Finding<Bottleneck> {
  if (!whole || whole.chain.size === 1) return { reason: "needs an irreducible chain of two states or more" };
  const { chain, logLaw, reversible } = whole;
  const balanced = reversible ? chain : reversibilise(chain, logLaw);
  return unlessTooLarge(() => {
    const { log10Gap, eigenvector } = spectralGap(balanced, logLaw, { eigenvector: true });
    return exact({ ...conductance(balanced, logLaw, eigenvector), log10ReversibilisedGap: log10Gap });
  });
}
