import { AbsorbedChain } from "./absorbed-chain.js";
import { flagStates, reachable, reversed } from "./graph.js";
import type { SparseChain } from "./sparse-chain.js";

function complement(flags: Uint8Array): Uint8Array {
  return flags.map((flag) => 1 - flag);
}

/**
 * log10 of the mean number of steps from each state until the chain is in a target or killed:
 * −Infinity in a target, and Infinity from where it may never arrive.
 */
export function log10HittingTimes(chain: SparseChain, targets: Iterable<number>): Float64Array {
  const isTarget = flagStates(chain.size, targets);
  const incoming = reversed(chain);
  const exits = isTarget.map((flag, state) => (flag || chain.killing?.[state] ? 1 : 0));
  const mayStray = reachable(incoming, complement(reachable(incoming, exits)), isTarget);
  const absorbing = isTarget.map((flag, state) => flag | mayStray[state]);
  const logTimes = new AbsorbedChain(chain, absorbing).logMeanTimes();
  return logTimes.map((logTime, state) => (mayStray[state] ? Infinity : logTime / Math.LN10));
}

/** log10 of the chance, from each state, of reaching a target before any avoided state. −Infinity is never. */
export function log10HittingProbabilities(
  chain: SparseChain,
  targets: Iterable<number>,
  avoided: Iterable<number> = [],
): Float64Array {
  const { size, rowStart, columns, rates } = chain;
  const isTarget = flagStates(size, targets);
  const mayArrive = reachable(reversed(chain), isTarget, flagStates(size, avoided));
  if (!chain.killing && !mayArrive.includes(0)) return new Float64Array(size);
  const isOpen = mayArrive.map((flag, state) => flag - isTarget[state]);
  const arrivals = new Float64Array(size);
  for (let state = 0; state < size; state++) {
    if (!isOpen[state]) continue;
    for (let entry = rowStart[state]; entry < rowStart[state + 1]; entry++) {
      if (isTarget[columns[entry]]) arrivals[state] += rates[entry];
    }
  }
  const logChances = new AbsorbedChain(chain, complement(isOpen)).logCollected(arrivals, isOpen);
  return logChances.map((logChance, state) => (isTarget[state] ? 0 : Math.min(logChance, 0) / Math.LN10));
}
