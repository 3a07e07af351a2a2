import { ChainBuilder } from "./chain-builder.js";
import { spectralGap } from "./gap.js";
import type { SparseChain } from "./sparse-chain.js";

/** Two copies of the states, with every step, even a hold, crossing to the other. Its eigenvalues are ±λ. */
function doubleCover({ size, rowStart, columns, rates }: SparseChain, holding: Float64Array): SparseChain {
  const builder = new ChainBuilder(2 * size, 2 * (rowStart[size] + size));
  for (const otherCopy of [size, 0]) {
    for (let state = 0; state < size; state++) {
      builder.add(otherCopy + state, holding[state]);
      for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
        builder.add(otherCopy + columns[entry], rates[entry]);
      }
      builder.endRow();
    }
  }
  return builder.build();
}

/** log10 of 1 − max |λ| over all eigenvalues but the first, for a reversible, aperiodic chain of known gap. */
export function log10AbsoluteGap(
  chain: SparseChain,
  logWeights: Float64Array,
  holding: Float64Array,
  log10Gap: number,
): number {
  // No eigenvalue lies below twice the least holding probability, minus one.
  if (holding.every((chance) => Math.log10(2 * chance) >= log10Gap)) return log10Gap;
  const doubledWeights = new Float64Array(2 * chain.size).map((_, state) => logWeights[state % chain.size]);
  return Math.min(spectralGap(doubleCover(chain, holding), doubledWeights).log10Gap, log10Gap, 0);
}
