import type { Mixture } from "./mixture.js";

const POINTS_ON_LINE = 12;
/** A dip of less than this many nats between two components does not make two modes of them. */
const VALLEY_DEPTH = 1;

function hasValleyBetween(mixture: Mixture, from: Float64Array, to: Float64Array): boolean {
  const heights = Array.from({ length: POINTS_ON_LINE + 1 }, (_, step) => {
    mixture.measure(from.map((value, axis) => value + ((to[axis] - value) * step) / POINTS_ON_LINE));
    return mixture.predicted(mixture.likeliest());
  });
  return Math.min(...heights) < Math.min(heights[0], heights[POINTS_ON_LINE]) - VALLEY_DEPTH;
}

/** For each component, the number of its mode. Components that no valley parts share one. */
export function modeOfEach(mixture: Mixture): number[] {
  const { components } = mixture;
  let labels = [...components.keys()];
  components.forEach(({ mean }, index) => {
    for (let other = 0; other < index; other++) {
      const [own, theirs] = [labels[index], labels[other]];
      if (own === theirs || hasValleyBetween(mixture, mean, components[other].mean)) continue;
      labels = labels.map((label) => (label === own ? theirs : label));
    }
  });
  const distinct = [...new Set(labels)];
  return labels.map((label) => distinct.indexOf(label));
}

/** Whether valleys part the last component from all the others. */
export function standsApart(mixture: Mixture): boolean {
  const { components } = mixture;
  const { mean } = components[components.length - 1];
  return components.slice(0, -1).every((other) => hasValleyBetween(mixture, mean, other.mean));
}
