import { totalOf } from "../../stats/block-sums.js";
import { jackknifeError } from "../../stats/jackknife.js";
import { sumOf } from "../../stats/moments.js";
import type { Canonical, EnergyLaw } from "./energy-law.js";
import type { EnergySums } from "./energy-sums.js";
import { isCovered } from "./reweighted-density.js";

/** Heights are read after smoothing over this share of the narrower phase's standard deviation. */
const SMOOTHING = 0.25;
/** A valley counts if it is this deep in nats, and in standard errors. */
const LEAST_BARRIER = 0.1;
const LEAST_SIGNIFICANCE = 3;
/** Peaks that a few moves join are only the lowest levels of a small system. */
const LEAST_MOVES_APART = 4;
const MOST_STEPS = 50;
/** As a share of the range of beta over which the law changes. */
const PRECISION = 1e-7;

interface Figures {
  /** Where the two phases weigh the same. */
  betaEqualWeight: number;
  /** Where the specific heat is greatest, and that greatest value. */
  betaSpecificHeat: number;
  specificHeat: number;
  /** The mean energy of each phase at `betaEqualWeight`, per site, and their difference. */
  orderedEnergy: number;
  disorderedEnergy: number;
  latentHeat: number;
  /** ln of the peaks' height over the valley's, where the peaks are equally high. */
  barrier: number;
}

/** The finite-size figures of a first-order transition, with their standard errors. */
export type Transition = Record<keyof Figures, { value: number; error: number }>;

/** The energies at which the peaks and the valley are read, and the width of the smoothing. */
interface Landmarks {
  ordered: number;
  valley: number;
  disordered: number;
  width: number;
}

interface Phase {
  mass: number;
  mean: number;
  variance: number;
}

/** Newton's method in beta, with steps too short to leave the transition. Undefined if it finds no root. */
function solve(law: EnergyLaw, start: number, stepFrom: (here: Canonical) => number): Canonical | undefined {
  for (let beta = start, steps = 0; steps < MOST_STEPS && beta > 0; steps++) {
    const here = law.at(beta);
    const longest = 0.5 / Math.sqrt(here.variance);
    const step = stepFrom(here);
    if (Math.abs(step) < PRECISION * longest) return here;
    beta += Math.max(Math.min(step, longest), -longest);
  }
  return undefined;
}

/** The derivatives of β² Var E follow from the third and fourth cumulants. */
function heatPeak(law: EnergyLaw, start: number): Canonical | undefined {
  return solve(law, start, ({ beta, mean, variance, shares }) => {
    const moment = (power: number): number =>
      sumOf(shares.map((share, level) => share && share * (law.energies[level] - mean) ** power));
    const third = moment(3);
    const slope = 2 * beta * variance - beta ** 2 * third;
    const curvature = 2 * variance - 4 * beta * third + beta ** 2 * (moment(4) - 3 * variance ** 2);
    return slope / Math.abs(curvature);
  });
}

/** The parts of a law below and above an energy. A level at the cut is shared, so they vary smoothly with it. */
function phasesOf({ energies, spacing }: EnergyLaw, { shares }: Canonical, cut: number): Phase[] {
  return [-1, 1].map((side) => {
    const own = shares.map(
      (share, level) => share * Math.min(Math.max(0.5 + (side * (energies[level] - cut)) / spacing, 0), 1),
    );
    const mass = sumOf(own);
    const mean = sumOf(own.map((share, level) => share * energies[level])) / mass;
    const variance = sumOf(own.map((share, level) => share * (energies[level] - mean) ** 2)) / mass;
    return { mass, mean, variance };
  });
}

function equalWeight(law: EnergyLaw, peak: Canonical): Canonical | undefined {
  return solve(law, peak.beta, (here) => {
    const [ordered, disordered] = phasesOf(law, here, peak.mean);
    return Math.log(disordered.mass / ordered.mass) / (disordered.mean - ordered.mean);
  });
}

function logHeight({ energies }: EnergyLaw, { shares }: Canonical, energy: number, width: number): number {
  let height = 0;
  for (let level = 0; level < shares.length; level++) {
    const distance = (energies[level] - energy) / width;
    if (Math.abs(distance) < 6) height += shares[level] * Math.exp(-0.5 * distance * distance);
  }
  return Math.log(height);
}

/** A change of beta tilts the log law, so the barrier is the valley's depth below the chord between the peaks. */
function chordAt(
  heightAt: (energy: number) => number,
  first: number,
  last: number,
): (energy: number) => number {
  const start = heightAt(first);
  const slope = (heightAt(last) - start) / (last - first);
  return (energy) => start + slope * (energy - first);
}

function greatestBy<Item>(items: Item[], score: (item: Item) => number): Item {
  const scores = items.map(score);
  return items[scores.reduce((best, value, index) => (value > scores[best] ? index : best), 0)];
}

function landmarksOf(law: EnergyLaw, peak: Canonical): Landmarks {
  const narrower = Math.min(...phasesOf(law, peak, peak.mean).map(({ variance }) => variance));
  const width = Math.max(SMOOTHING * Math.sqrt(narrower), law.spacing);
  const seen = [...law.energies].filter((_, level) => peak.shares[level] > 0);
  const heights = new Map(seen.map((energy) => [energy, logHeight(law, peak, energy, width)]));
  const heightAt = (energy: number): number => heights.get(energy) as number;
  const sides = [seen.filter((energy) => energy < peak.mean), seen.filter((energy) => energy >= peak.mean)];
  const tops = (base: (energy: number) => number): number[] =>
    sides.map((side) => greatestBy(side, (energy) => heightAt(energy) - base(energy)));
  const [roughOrdered, roughDisordered] = tops(() => 0);
  const [ordered, disordered] = tops(chordAt(heightAt, roughOrdered, roughDisordered));
  const chord = chordAt(heightAt, ordered, disordered);
  const between = seen.filter((energy) => energy >= ordered && energy <= disordered);
  return {
    ordered,
    disordered,
    width,
    valley: greatestBy(between, (energy) => chord(energy) - heightAt(energy)),
  };
}

/** Heights at their extremes do not change with the place to first order, so every replicate shares the landmarks. */
function figuresOf(law: EnergyLaw, start: number, marks: Landmarks, sites: number): Figures | undefined {
  const peak = heatPeak(law, start);
  const balanced = peak && equalWeight(law, peak);
  if (!peak || !balanced) return undefined;
  const [ordered, disordered] = phasesOf(law, balanced, peak.mean);
  const heightAt = (energy: number): number => logHeight(law, peak, energy, marks.width);
  return {
    betaEqualWeight: balanced.beta,
    betaSpecificHeat: peak.beta,
    specificHeat: (peak.beta ** 2 * peak.variance) / sites,
    orderedEnergy: ordered.mean / sites,
    disorderedEnergy: disordered.mean / sites,
    latentHeat: (disordered.mean - ordered.mean) / sites,
    barrier: chordAt(heightAt, marks.ordered, marks.disordered)(marks.valley) - heightAt(marks.valley),
  };
}

/** The transition, if the energy has two peaks where the specific heat is greatest, and the run covered both. */
export function transitionOf(
  sums: EnergySums,
  stretches: Float64Array[],
  flatEnergies: number[],
  { sites, longestMove }: { sites: number; longestMove: number },
): Transition | undefined {
  const totals = totalOf(stretches);
  const law = sums.law(totals);
  const ladder = law.ladder(flatEnergies[0], flatEnergies[1]);
  const peak = heatPeak(law, greatestBy(ladder, ({ beta, variance }) => beta ** 2 * variance).beta);
  if (!peak || !isCovered(peak.shares, sums.draws(totals))) return undefined;
  const marks = landmarksOf(law, peak);
  if (marks.disordered - marks.ordered < LEAST_MOVES_APART * longestMove) return undefined;
  const whole = figuresOf(law, peak.beta, marks, sites);
  if (!whole || whole.barrier < LEAST_BARRIER) return undefined;

  const replicates = stretches.map((own) =>
    figuresOf(sums.law(totals.map((total, column) => total - own[column])), peak.beta, marks, sites),
  );
  const transition = Object.fromEntries(
    (Object.keys(whole) as (keyof Figures)[]).map((name) => [
      name,
      {
        value: whole[name],
        error: jackknifeError(replicates.map((figures) => figures?.[name] ?? Number.NaN)),
      },
    ]),
  ) as Transition;
  return transition.barrier.value > LEAST_SIGNIFICANCE * transition.barrier.error ? transition : undefined;
}
