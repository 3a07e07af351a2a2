import { type Conductance, conductance, reversibilise, spectralGap } from "../chain/index.js";
import type { ClosedBlock } from "./blocks.js";

export interface Bottleneck extends Conductance {
  /** The gap that Cheeger's inequality is about: that of the mean of the chain and its time reversal. */
  log10ReversibilisedGap: number;
}

export function findBottleneck({ chain, logLaw, reversible }: ClosedBlock): Bottleneck {
  const balanced = reversible ? chain : reversibilise(chain, logLaw);
  const { log10Gap, eigenvector } = spectralGap(balanced, logLaw, { eigenvector: true });
  return { ...conductance(balanced, logLaw, eigenvector), log10ReversibilisedGap: log10Gap };
}
