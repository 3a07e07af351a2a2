import type { LineFigure, Series } from "../plot/figure.js";
import type { Histogram } from "../run/result.js";
import { outlineOf } from "./shapes.js";

/** Bins at the ends are left out while they hold less than this share of the fullest. */
const VISIBLE_SHARE = 1e-4;

/** The law of the order parameter as each run sampled it, over the exact law where that is known. */
export function lawFigure(histograms: [name: string, histogram: Histogram][]): LineFigure {
  const { observable, low, width, exact } = histograms[0][1];
  const laws = [...histograms.map(([, { sampled }]) => sampled), ...(exact ? [exact] : [])];
  const envelope = Array.from(laws[0], (_, bin) => Math.max(...laws.map((masses) => masses[bin] || 0)));
  const least = VISIBLE_SHARE * Math.max(...envelope);
  const first = envelope.findIndex((mass) => mass >= least);
  const end = envelope.findLastIndex((mass) => mass >= least) + 1;
  const series = laws.map(
    (masses, index): Series => ({
      name: histograms[index]?.[0] ?? "exact",
      style: masses === exact ? "shade" : "curve",
      points: outlineOf({ low: low + first * width, width, masses: masses.slice(first, end) }),
    }),
  );
  return {
    kind: "lines",
    name: "law",
    caption: `The law of ${observable} as sampled${exact ? ", over the exact law" : ""}.`,
    x: { label: observable },
    y: { label: "probability density" },
    series,
  };
}
