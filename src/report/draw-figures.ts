import { withCommas } from "../core/validate.js";
import type { LineFigure, Point, Series } from "../plot/figure.js";
import { meanOf } from "../stats/moments.js";
import type { Digest } from "./digest.js";
import { cloudOf, outlineOf, spreadOver } from "./shapes.js";

const MOST_CHAINS = 4;
const TRACE_POINTS = 300;
const RANK_BINS = 20;

/** A few chains, from the lowest mean to the highest, so that one that strays is always shown. */
function shownChains(chains: Float64Array[]): number[] {
  const means = chains.map((chain) => meanOf(chain));
  const byMean = [...chains.keys()].sort((first, second) => means[first] - means[second]);
  return spreadOver(byMean, MOST_CHAINS).sort((first, second) => first - second);
}

function selectionNote({ length }: Float64Array[]): string {
  return length > MOST_CHAINS
    ? ` These ${MOST_CHAINS} of ${length} chains include the two whose means differ most.`
    : "";
}

export function traceFigure(digest: Digest, name: string): LineFigure {
  const chains = digest.series(name);
  const series = shownChains(chains).map((chain): Series => {
    const points = Array.from(chains[chain], (value, kept): Point => [(kept + 1) * digest.stride, value]);
    return { name: `chain ${chain}`, style: "trace", points: spreadOver(points, TRACE_POINTS) };
  });
  const count = withCommas(series[0].points.length);
  return {
    kind: "lines",
    name: `trace-${name}`,
    caption: `${name} at ${count} evenly spaced draws, before any reweighting.${selectionNote(chains)}`,
    x: { label: "draw" },
    y: { label: name },
    series,
  };
}

/** For each value, the stretch of ranks that it shares with its ties, as shares of all the draws. */
function rankStretches(chains: Float64Array[]): Map<number, [from: number, to: number]> {
  const sorted = Float64Array.from(chains.flatMap((chain) => [...chain])).sort();
  const stretches = new Map<number, [number, number]>();
  sorted.forEach((value, rank) => {
    stretches.set(value, [stretches.get(value)?.[0] ?? rank / sorted.length, (rank + 1) / sorted.length]);
  });
  return stretches;
}

/** Ties are spread over their stretch, so that chains that agree give flat lines for a discrete quantity too. */
export function rankFigure(digest: Digest, name: string): LineFigure {
  const chains = digest.series(name);
  const stretches = rankStretches(chains);
  const series = shownChains(chains).map((chain): Series => {
    const masses = new Float64Array(RANK_BINS);
    for (const value of chains[chain]) {
      const [from, to] = (stretches.get(value) as number[]).map((share) => share * RANK_BINS);
      for (let bin = Math.floor(from); bin < to; bin++)
        masses[bin] += (Math.min(to, bin + 1) - Math.max(from, bin)) / (to - from) / chains[chain].length;
    }
    const points = outlineOf({ low: 0, width: 1 / RANK_BINS, masses }).slice(1, -1);
    return { name: `chain ${chain}`, style: "curve", points };
  });
  const flat = [0, 1].map((rank): Point => [rank, 1]);
  return {
    kind: "lines",
    name: `ranks-${name}`,
    caption: `Where each chain's ${name} ranks among all the draws. Chains that agree lie flat.${selectionNote(chains)}`,
    x: { label: `rank of ${name}, as a share` },
    y: { label: "density", includes: [0, 2] },
    series: [...series, { name: "uniform", style: "guide", points: flat }],
  };
}

export function pairFigure(digest: Digest, across: string, up: string): LineFigure {
  const points = cloudOf(digest.pool(), digest.names.indexOf(across), digest.names.indexOf(up));
  return {
    kind: "lines",
    name: `pair-${across}-${up}`,
    caption: `${up} against ${across}, at ${withCommas(points.length)} draws picked by their weights.`,
    x: { label: across },
    y: { label: up },
    series: [{ name: "", style: "cloud", points }],
  };
}

export function marginalFigure(digest: Digest, name: string): LineFigure {
  const points = outlineOf(digest.bins(name));
  return {
    kind: "lines",
    name: `law-${name}`,
    caption: `The law of ${name}, from evenly spaced draws.`,
    x: { label: name },
    y: { label: "probability density" },
    series: [{ name: "", style: "curve", points }],
  };
}
