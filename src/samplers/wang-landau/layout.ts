import type { Bands } from "../../core/weight.js";
import type { Range } from "../multicanonical/profile.js";

export const MOST_WINDOWS = 64;
const MOST_BY_DEFAULT = 8;
/** A narrower stretch between cuts may leave a window's states in parts that no move joins. */
const LEAST_BANDS = 96;
const LEAST_MOVES = 16;

export interface LayoutOptions {
  windows?: number;
  /** Energies at which windows meet. */
  windowEdges?: number[];
}

function cutsWithin([first, last]: Range, bands: Bands, { windows, windowEdges }: LayoutOptions): number[] {
  if (windowEdges) return windowEdges.map((energy) => bands.of(energy));
  const roomFor = Math.floor((last - first) / Math.max(LEAST_BANDS, LEAST_MOVES * bands.reach));
  const count = windows ?? Math.min(roomFor, MOST_BY_DEFAULT);
  return Array.from({ length: count - 1 }, (_, cut) =>
    Math.round(first + ((cut + 1) * (last - first)) / count),
  );
}

/**
 * Overlapping windows over the surveyed bands. Each runs past its cuts by a quarter of its neighbour, and at
 * least by one move. The outer two are open, for energies that the survey missed.
 */
export function layWindows(surveyed: Range, bands: Bands, options: LayoutOptions): Range[] {
  const [first, last] = surveyed;
  const cuts = [...new Set(cutsWithin(surveyed, bands, options))].filter((cut) => cut > first && cut < last);
  const edges = [first, ...cuts.sort((lower, higher) => lower - higher), last];
  const overlapInto = (stretch: number): number =>
    Math.max((edges[stretch + 1] - edges[stretch]) >> 2, bands.reach);
  return edges
    .slice(1)
    .map((_, stretch) => [
      stretch === 0 ? 0 : Math.max(edges[stretch] - overlapInto(stretch - 1), 0),
      Math.min(
        stretch === cuts.length ? Infinity : edges[stretch + 1] + overlapInto(stretch + 1),
        bands.count - 1,
      ),
    ]);
}
