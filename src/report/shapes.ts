/** From draws and masses to the points of a figure. */
import { normalise } from "../core/log-space.js";
import type { Point } from "../plot/figure.js";
import type { DrawPool } from "../stats/draw-pool.js";

const HISTOGRAM_BINS = 40;
const CLOUD_POINTS = 2000;

export interface Bins {
  low: number;
  width: number;
  masses: ArrayLike<number>;
}

export function pointsOf(xs: ArrayLike<number>, ys: ArrayLike<number>): Point[] {
  return Array.from(ys, (y, index): Point => [xs[index], y]);
}

/** The outline of a histogram, as a density. */
export function outlineOf({ low, width, masses }: Bins): Point[] {
  const tops = Array.from(masses).flatMap((mass, bin): Point[] => [
    [low + bin * width, mass / width],
    [low + (bin + 1) * width, mass / width],
  ]);
  return [[low, 0], ...tops, [low + masses.length * width, 0]];
}

/** Each bin holds equally many of the values that a discrete quantity can take, or the heights would ripple. */
export function binsOf(values: Float64Array, weights: Float64Array): Bins {
  const levels = Float64Array.from(new Set(values.filter(Number.isFinite))).sort();
  const span = levels[levels.length - 1] - levels[0];
  const gaps = levels.subarray(1).map((level, index) => level - levels[index]);
  const step = gaps.reduce((least, gap) => (gap > 1e-9 * span ? Math.min(least, gap) : least), span || 1);
  const width = step * Math.max(Math.ceil(span / HISTOGRAM_BINS / step), 1);
  const low = levels[0] - step / 2;
  const masses = new Float64Array(Math.floor((span + step / 2) / width) + 1 || 0);
  values.forEach((value, draw) => {
    masses[Math.floor((value - low) / width)] += weights[draw];
  });
  return { low, width, masses };
}

/** Two columns at draws picked in proportion to their weights, so that the points follow the target. */
export function cloudOf({ columns, logWeights }: DrawPool, across: number, up: number): Point[] {
  const points: Point[] = [];
  let mass = 0;
  normalise(logWeights).forEach((weight, draw) => {
    const isDue = Math.round(CLOUD_POINTS * (mass + weight)) > Math.round(CLOUD_POINTS * mass);
    if (isDue) points.push([columns[across][draw], columns[up][draw]]);
    mass += weight;
  });
  return points;
}

/** At most so many items, evenly spread, the first and the last among them. */
export function spreadOver<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  return Array.from(
    { length: most },
    (_, pick) => items[Math.round((pick * (items.length - 1)) / (most - 1))],
  );
}

/** Consecutive groups of at most so many items. */
export function inPanels<Item>(items: Item[], most: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / most) }, (_, panel) =>
    items.slice(panel * most, (panel + 1) * most),
  );
}
