import type { Costly, ExactLaw } from "../../core/model.js";

/** A function of the coupling K = βJ at one point: its value and its first two derivatives. */
type Jet = readonly [value: number, slope: number, curvature: number];

const ONE: Jet = [1, 0, 0];

function plus(first: Jet, second: Jet, factor = 1): Jet {
  return [first[0] + factor * second[0], first[1] + factor * second[1], first[2] + factor * second[2]];
}

function scaled(jet: Jet, factor: number): Jet {
  return plus([0, 0, 0], jet, factor);
}

function times([value, slope, curvature]: Jet, other: Jet): Jet {
  return [
    value * other[0],
    slope * other[0] + value * other[1],
    curvature * other[0] + 2 * slope * other[1] + value * other[2],
  ];
}

function power([value, slope, curvature]: Jet, exponent: number): Jet {
  const first = exponent * value ** (exponent - 1);
  const second = exponent * (exponent - 1) * value ** (exponent - 2);
  return [value ** exponent, first * slope, first * curvature + second * slope ** 2];
}

function logarithm([value, slope, curvature]: Jet): Jet {
  return [Math.log(value), slope / value, curvature / value - (slope / value) ** 2];
}

/**
 * The pair √(sinh 2K) e^(±γ/2) of the mode at an angle, times t = e^(−2K). So scaled, they are smooth and
 * bounded from β = 0 to ∞. At angle 0, γ changes sign at the critical point.
 */
function modePair(decay: Jet, angle: number): [Jet, Jet] {
  const squared = times(decay, decay);
  if (angle === 0)
    return [scaled(plus(ONE, decay, -1), Math.SQRT1_2), scaled(plus(decay, squared), Math.SQRT1_2)];
  const product = scaled(times(decay, plus(ONE, squared, -1)), 0.5);
  const offCritical = scaled(plus(plus(ONE, decay, -2), squared, -1), 0.5);
  const excess = plus(times(offCritical, offCritical), product, 2 * Math.sin(angle / 2) ** 2);
  const root = power(times(excess, plus(excess, product, 2)), 0.5);
  const larger = power(plus(plus(excess, product), root), 0.5);
  return [larger, times(product, power(larger, -1))];
}

/** Two of Kaufman's four products, over the even or the odd modes: their sum is exp(logScale) × rest. */
function productPair(
  decay: Jet,
  length: number,
  width: number,
  parity: number,
): { logScale: Jet; rest: Jet } {
  let logScale: Jet = [0, 0, 0];
  let cosines = ONE;
  let sines = ONE;
  for (let mode = parity; mode < 2 * width; mode += 2) {
    const [first, second] = modePair(decay, (Math.PI * mode) / width);
    const [larger, smaller, sign] = first[0] >= second[0] ? [first, second, 1] : [second, first, -1];
    const ratio = power(times(smaller, power(larger, -1)), length);
    logScale = plus(logScale, logarithm(scaled(larger, Math.SQRT2)), length);
    cosines = times(cosines, plus(ONE, ratio));
    sines = scaled(times(sines, plus(ONE, ratio, -1)), sign);
  }
  return { logScale, rest: plus(cosines, sines) };
}

/** Kaufman's closed form for the Ising ferromagnet on a periodic rectangle, without a field. */
export function kaufman(sides: readonly number[], coupling: number): Costly<ExactLaw> {
  const [width, length] = sides.toSorted((first, second) => first - second);
  const compute = (beta: number): ExactLaw => {
    const reduced = beta * coupling;
    const decay = scaled([1, -2, 4], Math.exp(-2 * reduced));
    const [even, odd] = [0, 1].map((parity) => productPair(decay, length, width, parity));
    const [gap, gapSlope, gapCurvature] = plus(even.logScale, odd.logScale, -1);
    const evenShare = scaled([1, gapSlope, gapCurvature + gapSlope ** 2], Math.exp(gap));
    const rest = scaled(plus(odd.rest, times(evenShare, even.rest)), 0.5);
    const [logZ, slope, curvature] = plus(
      plus(odd.logScale, logarithm(rest)),
      [reduced, 1, 0],
      2 * length * width,
    );
    const energy = -coupling * slope;
    const energyVariance = Math.max(coupling ** 2 * curvature, 0);
    return { logZ, means: { energy, energySquared: energyVariance + energy ** 2 }, energyVariance };
  };
  return { seconds: width * 1e-5, compute };
}
