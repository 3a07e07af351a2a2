import type { OwnSamples } from "./mbar-input.js";

/** Past this variance of a free energy difference, about one sample links two states, and asymptotics fail. */
const MAX_LINK_VARIANCE = 1;
const ROUNDING_SLACK = 1e-6;

function differenceRange(
  first: Float64Array,
  second: Float64Array,
  own: OwnSamples,
): [least: number, most: number] {
  let least = Infinity;
  let most = -Infinity;
  for (let sample = own.start; sample < own.end; sample++) {
    if (own.counts[sample] === 0) continue;
    least = Math.min(least, second[sample] - first[sample]);
    most = Math.max(most, second[sample] - first[sample]);
  }
  return [least, most];
}

/**
 * The states that no chain of overlapping pairs joins to the first.
 * A small variance is not enough: the equations forget which state drew which sample, so two close temperatures
 * that sat in different phases look well joined. Their own samples must also meet in u_second − u_first.
 */
export function unreachedStates(
  potentials: Float64Array[],
  variance: (first: number, second: number) => number,
  own?: OwnSamples[],
): number[] {
  const overlaps = (first: number, second: number): boolean => {
    if (!(variance(first, second) <= MAX_LINK_VARIANCE)) return false;
    if (!own) return true;
    const [[firstLeast, firstMost], [secondLeast, secondMost]] = [first, second].map((state) =>
      differenceRange(potentials[first], potentials[second], own[state]),
    );
    return Math.max(firstLeast, secondLeast) <= Math.min(firstMost, secondMost) + ROUNDING_SLACK;
  };
  const reached = new Set([0]);
  for (const state of reached) {
    for (const other of potentials.keys())
      if (!reached.has(other) && overlaps(state, other)) reached.add(other);
  }
  return [...potentials.keys()].filter((state) => !reached.has(state));
}
