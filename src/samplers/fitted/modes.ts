import { logSumExp } from "../../core/log-space.js";
import type { ContinuousTarget } from "../../targets/continuous.js";
import type { Component } from "./component.js";
import { Mixture } from "./mixture.js";

const POINTS_ON_LINE = 8;
/** A dip of less than this many nats does not part two modes. It grows with the spread of the log density. */
const VALLEY_DEPTH = 0.5;
const NEIGHBOURS = 4;
/** A component that seems to be a peak is tried against more of the higher ones. */
const MOST_NEIGHBOURS = 12;

export interface Mode {
  /** The numbers of its components, the highest first. */
  members: number[];
  logMass: number;
  /** The log target at the mean of its highest component. */
  logPeak: number;
}

/**
 * Groups components by the target's density on the lines between them. Passes are crossed from the highest down, and
 * one joins two groups only if it is nearly as high as the lower peak: so a low bridge leaves two modes apart.
 */
export function modesOf(target: ContinuousTarget, beta: number, components: Component[]): Mode[] {
  const mixture = new Mixture(components, target.reference);
  const point = target.emptyPoint();
  const heightBetween = (from: number, to: number, share: number): number => {
    point.set(
      components[from].mean.map((value, axis) => value + share * (components[to].mean[axis] - value)),
    );
    target.evaluate(point, true);
    return target.logTarget(point, beta);
  };
  const heights = components.map((_, index) => heightBetween(index, index, 0));
  const ranked = [...heights.keys()].sort((first, second) => heights[second] - heights[first]);

  const depth = VALLEY_DEPTH * Math.sqrt(Math.max(target.dimension - 1, 1));
  const passes = ranked.flatMap((low, rank) => {
    mixture.measure(components[low].mean);
    const nearest = ranked
      .slice(0, rank)
      .sort((first, second) => mixture.distances[first] - mixture.distances[second]);
    const own: { low: number; high: number; height: number }[] = [];
    for (const high of nearest.slice(0, MOST_NEIGHBOURS)) {
      if (own.length >= NEIGHBOURS && own.some(({ height }) => height >= heights[low] - depth)) break;
      let height = heights[low];
      for (let step = 1; step < POINTS_ON_LINE; step++)
        height = Math.min(height, heightBetween(low, high, step / POINTS_ON_LINE));
      own.push({ low, high, height });
    }
    return own;
  });

  let peaks = [...heights.keys()];
  for (const { low, high, height } of passes.sort((first, second) => second.height - first.height)) {
    const [upper, lower] = ranked.filter((index) => index === peaks[low] || index === peaks[high]);
    if (lower !== undefined && height >= heights[lower] - depth)
      peaks = peaks.map((peak) => (peak === lower ? upper : peak));
  }
  return [...new Set(peaks)].map((peak) => {
    const members = ranked.filter((index) => peaks[index] === peak);
    const logMass = logSumExp(members.map((index) => components[index].logMass));
    return { members, logMass, logPeak: heights[peak] };
  });
}
