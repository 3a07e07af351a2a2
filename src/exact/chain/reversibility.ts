import { ChainBuilder } from "./chain-builder.js";
import { logNormalise } from "./log-law.js";
import { type SparseChain, transpose } from "./sparse-chain.js";

/** The largest relative difference between a flow and its reverse that counts as rounding. */
const BALANCE_TOLERANCE = 1e-9;

/**
 * Natural logarithms of the law that puts an irreducible chain in detailed balance, or undefined if none does.
 * Ratios of rates fix the law along a spanning tree; every other move must then agree.
 */
export function reversibleLogLaw(chain: SparseChain): Float64Array | undefined {
  const { size, rowStart, columns, rates } = chain;
  const incoming = transpose(chain);
  const logWeights = new Float64Array(size).fill(Number.NaN);
  const rateBack = new Float64Array(size);
  const queue = [0];
  logWeights[0] = 0;
  for (const state of queue) {
    const [start, end] = [incoming.rowStart[state], incoming.rowStart[state + 1]];
    for (let entry = start; entry < end; entry++) rateBack[incoming.columns[entry]] = incoming.rates[entry];
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      const neighbour = columns[entry];
      const balanced = logWeights[state] + (Math.log(rates[entry]) - Math.log(rateBack[neighbour]));
      if (Number.isNaN(logWeights[neighbour])) {
        logWeights[neighbour] = balanced;
        queue.push(neighbour);
      }
      if (!(Math.abs(logWeights[neighbour] - balanced) <= BALANCE_TOLERANCE)) return undefined;
    }
    for (let entry = start; entry < end; entry++) rateBack[incoming.columns[entry]] = 0;
  }
  return queue.length === size ? logNormalise(logWeights) : undefined;
}

/** The mean of a chain and its time reversal. It is reversible, with the same law and the same conductance. */
export function reversibilise(chain: SparseChain, logLaw: Float64Array): SparseChain {
  const { size, rowStart, columns, rates } = chain;
  const incoming = transpose(chain);
  const builder = new ChainBuilder(size, 2 * rowStart[size]);
  for (let state = 0; state < size; state++) {
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++)
      builder.add(columns[entry], rates[entry] / 2);
    for (let entry = incoming.rowStart[state]; entry < incoming.rowStart[state + 1]; entry++) {
      const source = incoming.columns[entry];
      builder.add(source, Math.exp(Math.log(incoming.rates[entry]) + logLaw[source] - logLaw[state]) / 2);
    }
    builder.endRow();
  }
  return builder.build();
}
