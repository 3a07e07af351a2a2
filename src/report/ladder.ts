import { significant } from "../core/digits.js";
import { normalise } from "../core/log-space.js";
import { withCommas } from "../core/validate.js";
import type { LineFigure, Point, Series } from "../plot/figure.js";
import type { Section } from "../plot/report.js";
import { MOST_SERIES } from "../plot/theme.js";
import type { SampleResult } from "../run/result.js";
import { Rungs } from "../samplers/tempering/rungs.js";
import { binsOf, outlineOf, pointsOf, spreadOver } from "./shapes.js";

const CURVE_POINTS = 600;

type DensityOfStates = NonNullable<SampleResult["densityOfStates"]>;

/** What samplers tell of their levels, in `details`. */
interface Details {
  betas?: number[];
  floors?: number[];
  swapRates?: Float64Array;
  flow?: Float64Array;
  jumpRates?: Float64Array;
  occupancy?: Float64Array;
  roundTrips?: number;
  jumpRate?: number;
  leapRate?: number;
  exchangeRate?: number;
}

const RATES = {
  jumpRate: "jumps",
  leapRate: "leaps between modes",
  exchangeRate: "exchanges between windows",
};

function rateFigure({ betas = [], swapRates, jumpRates, occupancy }: Details): LineFigure | undefined {
  const rates = swapRates ?? jumpRates;
  const values = rates ?? occupancy;
  if (!values) return undefined;
  const moves = swapRates ? "swaps" : "jumps";
  const places = rates ? betas.slice(1).map((beta, gap) => (betas[gap] + beta) / 2) : betas;
  return {
    kind: "lines",
    name: "rates",
    caption: rates
      ? `The share of ${moves} accepted between neighbouring levels. A dip is where the flow along the ladder stalls.`
      : "The share of its time that the chain spends on each level. Good weights make it even.",
    x: { label: "β" },
    y: { label: rates ? `${moves} accepted` : "share of time", includes: rates ? [0, 1] : [0] },
    series: [{ name: "", style: "dots", points: pointsOf(places, values) }],
  };
}

function flowFigure(flow: Float64Array): LineFigure {
  return {
    kind: "lines",
    name: "flow",
    caption:
      "The share of each level's replicas that come from the hottest end. A steep drop marks a bottleneck.",
    x: { label: "level, from the hottest to the target" },
    y: { label: "share from the hottest", includes: [0, 1] },
    series: [{ name: "", style: "dots", points: pointsOf([...flow.keys()], flow) }],
  };
}

function levelFigure(
  { energies, logCounts }: DensityOfStates,
  betas: number[],
  floors?: number[],
): LineFigure {
  const rungs = new Rungs(betas, floors);
  const series = spreadOver([...betas.keys()], MOST_SERIES).map((rung): Series => {
    const law = normalise(
      logCounts.map((logCount, level) => logCount + rungs.logWeight(rung, energies[level])),
    );
    const outline = outlineOf(binsOf(energies, law));
    const peak = Math.max(...outline.map(([, density]) => density));
    const points = outline.map(([energy, density]): Point => [energy, density / peak]);
    return { name: `β = ${significant(betas[rung], 3)}`, style: "curve", points };
  });
  return {
    kind: "lines",
    name: "energy-by-level",
    caption: `The law of the energy at ${series.length} of the ${betas.length} levels, reweighted from the draws of all.`,
    x: { label: "energy" },
    y: { label: "density, relative to its peak" },
    series,
  };
}

export function flowSection({ details, densityOfStates }: SampleResult): Section {
  const known: Details = details;
  const { betas, floors, roundTrips } = known;
  const paragraphs = Object.entries(RATES).flatMap(([field, moves]) => {
    const rate = details[field] as number;
    return Number.isFinite(rate) ? [`Of the ${moves}, ${significant(100 * rate, 3)}% were accepted.`] : [];
  });
  if (roundTrips !== undefined) paragraphs.unshift(`Round trips from end to end: ${withCommas(roundTrips)}.`);
  const figures = [
    rateFigure(known),
    known.flow && flowFigure(known.flow),
    betas && densityOfStates && levelFigure(densityOfStates, betas, floors),
  ];
  return {
    title: "The sampler's moves",
    paragraphs,
    figures: figures.filter((figure) => figure !== undefined),
  };
}

export function densitySection({ densityOfStates, logZ }: SampleResult): Section {
  const title = "Density of states";
  if (!densityOfStates) return { title, paragraphs: [] };
  const points = spreadOver(pointsOf(densityOfStates.energies, densityOfStates.logCounts), CURVE_POINTS);
  const figure: LineFigure = {
    kind: "lines",
    name: "density-of-states",
    caption: `The measure g of the states at each energy, or in its bin${logZ ? "" : ", up to a constant factor"}.`,
    x: { label: "energy" },
    y: { label: "ln g" },
    series: [{ name: "", style: "cloud", points }],
  };
  return { title, paragraphs: [], figures: [figure] };
}
