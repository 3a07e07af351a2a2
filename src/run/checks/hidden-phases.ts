import { significant } from "../../core/digits.js";
import type { Model } from "../../core/model.js";
import { Random, seededWords } from "../../core/random.js";
import { walkersFor } from "../../core/walkers.js";
import { Boltzmann } from "../../core/weight.js";
import { meanOf } from "../../stats/moments.js";
import { rangeOf } from "../../stats/sort.js";
import { thinnedSeries } from "../../stats/trace.js";
import type { Check } from "../../stats/verdict.js";
import { coincide, type Evidence } from "./evidence.js";
import { isNegligible } from "./exact-law.js";

/** A chain settles for so many sweeps, and is then watched for as many. */
const SWEEPS = 256;

/** Order and disorder differ in energy. A third phase, as in a field, may have the energies of another. */
export function mayHidePhases(model: Model): boolean {
  return model.starts.length > 2;
}

/** For each start, the series of each observable once a plain chain has settled. */
function restingPlaces(model: Model, beta: number): Float64Array[][] {
  const random = new Random(seededWords(0));
  const states = model.starts.map((start) => model.start(start, random));
  const walkers = walkersFor(model, {
    rule: "metropolis",
    weights: [new Boltzmann(beta)],
    capacity: states.length,
  });
  const places = states.map(() => model.observables.map(() => new Float64Array(SWEEPS)));
  const values = new Float64Array(model.observables.length);
  walkers.load(states);
  for (let sweep = -SWEEPS; sweep < SWEEPS; sweep++) {
    walkers.sweep(random);
    for (const [walker, place] of sweep < 0 ? [] : places.entries()) {
      walkers.observe(walker, values);
      for (const [observable, series] of place.entries()) series[sweep] = values[observable];
    }
  }
  return places;
}

function wasVisited({ chains }: Evidence, place: Float64Array[]): boolean {
  const ranges = place.map((series) => rangeOf(series));
  return chains.some(({ trace }) => {
    const columns = ranges.map((_, observable) => thinnedSeries(trace, observable));
    const isWithin = (value: number, [low, high]: [number, number]): boolean =>
      coincide(value, Math.min(Math.max(value, low), high));
    return columns[0].some((_, draw) =>
      columns.every((column, index) => isWithin(column[draw], ranges[index])),
    );
  });
}

/** Round trips in energy can all be made in one phase, and so say nothing of another that has the same energies. */
export function hiddenPhaseChecks(evidence: Evidence): Check[] {
  const { model, beta } = evidence;
  if (!mayHidePhases(model)) return [];
  for (const [start, place] of restingPlaces(model, beta).entries()) {
    const means = place.map((series) => meanOf(series));
    if (wasVisited(evidence, place) || isNegligible(evidence, means)) continue;
    const shown = Math.max(model.observables.indexOf(model.orderParameter?.observable as string), 0);
    const finding =
      `no chain was in the phase of the ${model.starts[start]} start, where ${model.observables[shown]} is near ` +
      `${significant(means[shown], 3)}, and flat weights on the energy may not weigh it`;
    return [{ status: "undecided", finding }];
  }
  return [];
}
