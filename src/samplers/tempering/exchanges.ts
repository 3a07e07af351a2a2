import type { Chance } from "../../core/chance.js";
import { type Rungs, ringOf } from "./rungs.js";

/** Which replica stands on each rung. A swap exchanges these labels, never the states. */
export interface Standing {
  replicaOn: Int32Array;
  /** By replica, so that an energy travels with its state. */
  energies: Float64Array;
  /** For each gap between rungs, the exchanges across it. */
  tried: Float64Array;
  taken: Float64Array;
}

/** One round of exchanges. `turn` counts the rounds. */
export type Exchange = (standing: Standing, turn: number, chance: Chance) => void;

function trySwap(rungs: Rungs, standing: Standing, lower: number, upper: number, chance: Chance): void {
  const { replicaOn, energies, tried, taken } = standing;
  const rising = replicaOn[lower];
  const falling = replicaOn[upper];
  const accepted = chance.accept(rungs.exchangeLogRatio(upper, energies[falling], lower, energies[rising]));
  for (let gap = lower; gap < upper; gap++) {
    tried[gap]++;
    taken[gap] += +accepted;
  }
  if (!accepted) return;
  replicaOn[lower] = falling;
  replicaOn[upper] = rising;
}

/** Even and odd pairs take turns, so a replica keeps its direction until a swap fails. */
export function evenOddSwaps(rungs: Rungs): Exchange {
  return (standing, turn, chance) => {
    for (let lower = turn % 2; lower + 1 < rungs.count; lower += 2)
      trySwap(rungs, standing, lower, lower + 1, chance);
  };
}

/** The reversible scheme: neighbours chosen at random. */
export function randomSwaps(rungs: Rungs, attempts = rungs.count >> 1): Exchange {
  return (standing, _turn, chance) => {
    for (let attempt = 0; attempt < attempts; attempt++) {
      const lower = chance.below(rungs.count - 1);
      trySwap(rungs, standing, lower, lower + 1, chance);
    }
  };
}

/** Baragatti, Grimaud and Pommeret: two rungs whose states lie in one energy ring, however far apart they are. */
export function ringSwaps(rungs: Rungs, edges: readonly number[]): Exchange {
  const members = Array.from({ length: edges.length + 1 }, (): number[] => []);
  return (standing, _turn, chance) => {
    for (const ring of members) ring.length = 0;
    standing.replicaOn.forEach((replica, rung) => {
      members[ringOf(edges, standing.energies[replica])].push(rung);
    });
    // A swap leaves each rung in its ring, so the same pair could be picked to undo it.
    for (const ring of members) {
      for (let attempt = 0; attempt < ring.length >> 1; attempt++) {
        const first = chance.below(ring.length);
        const second = (first + 1 + chance.below(ring.length - 1)) % ring.length;
        trySwap(rungs, standing, ring[Math.min(first, second)], ring[Math.max(first, second)], chance);
      }
    }
  };
}
