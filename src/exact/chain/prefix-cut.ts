import { logAddExp } from "../../core/log-space.js";
import type { SparseChain } from "./sparse-chain.js";

export interface PrefixCut {
  /** log10 of the flow across the cut over the mass of its lighter side. */
  log10Conductance: number;
  /** How many states of the order lie before the cut. */
  count: number;
  /** Whether those states are the lighter side. */
  prefixIsLighter: boolean;
}

/**
 * The log flow out of each prefix: entry k is for the first k + 1 states. A running sum would have to subtract
 * the moves that no longer cross, so each move is added to a range of cuts in a segment tree instead.
 */
function logPrefixFlows(chain: SparseChain, logWeights: Float64Array, order: Int32Array): Float64Array {
  const { size, rowStart, columns, rates } = chain;
  const rank = new Int32Array(size);
  for (let index = 0; index < size; index++) rank[order[index]] = index;
  const tree = new Float64Array(2 * size).fill(-Infinity);
  for (let state = 0; state < size; state++) {
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      const logFlow = logWeights[state] + Math.log(rates[entry]);
      let [low, high] = [size + rank[state], size + rank[columns[entry]]];
      for (; low < high; low = (low + 1) >> 1, high >>= 1) {
        if (low & 1) tree[low] = logAddExp(tree[low], logFlow);
        if (high & 1) tree[high - 1] = logAddExp(tree[high - 1], logFlow);
      }
    }
  }
  for (let node = 2; node < 2 * size; node++) tree[node] = logAddExp(tree[node], tree[node >> 1]);
  return tree.subarray(size);
}

/** Each cut between a prefix of `order` and the other states, with its flow / min(mass, 1 − mass). */
export function* prefixCuts(
  chain: SparseChain,
  logWeights: Float64Array,
  order: Int32Array = new Int32Array(chain.size).map((_, state) => state),
): Generator<PrefixCut> {
  const logFlows = logPrefixFlows(chain, logWeights, order);
  const logSuffixMass = new Float64Array(chain.size + 1).fill(-Infinity);
  for (let index = chain.size - 1; index > 0; index--) {
    logSuffixMass[index] = logAddExp(logSuffixMass[index + 1], logWeights[order[index]]);
  }
  let logMass = -Infinity;
  for (let count = 1; count < chain.size; count++) {
    logMass = logAddExp(logMass, logWeights[order[count - 1]]);
    const log10Conductance = (logFlows[count - 1] - Math.min(logMass, logSuffixMass[count])) / Math.LN10;
    yield { log10Conductance, count, prefixIsLighter: logMass <= logSuffixMass[count] };
  }
}

export function bestPrefixCut(chain: SparseChain, logWeights: Float64Array, order?: Int32Array): PrefixCut {
  let best = { log10Conductance: Infinity, count: 0, prefixIsLighter: true };
  for (const cut of prefixCuts(chain, logWeights, order)) {
    if (cut.log10Conductance < best.log10Conductance) best = cut;
  }
  return best;
}
