import { significant } from "../../core/digits.js";

/** A fit, not a proof: over a short range of sizes, a slow exponential passes for a power. */
export interface Decay {
  shape: "polynomial" | "exponential";
  /** The value goes as N^power × exp(rate × N). */
  power: number;
  /** Zero for a polynomial. */
  rate: number;
  /** The largest miss of the fit, in log10. */
  log10Residual: number;
}

/** The fewest sizes that can tell the two shapes apart. */
export const LEAST_SIZES = 3;

const dot = (first: number[], second: number[]): number =>
  first.reduce((sum, value, index) => sum + value * second[index], 0);

function centred(values: number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return values.map((value) => value - mean);
}

/** The least-squares multiple of `column` in `values`, and what is left. */
function regress(values: number[], column: number[]): { slope: number; rest: number[] } {
  const slope = dot(values, column) / dot(column, column);
  return { slope, rest: values.map((value, index) => value - slope * column[index]) };
}

function log10Residual(rest: number[]): number {
  return Math.max(...rest.map(Math.abs)) / Math.LN10;
}

/**
 * Fits a power and an exponential together, to values at three or more distinct sizes. The shape is exponential
 * if that factor moves them tenfold over the range, or twofold where it also fits better alone than a power does.
 * Three sizes fit both together exactly, so they need the tenfold.
 */
export function fitDecay(sizes: number[], log10Values: number[]): Decay {
  const values = centred(log10Values.map((value) => value * Math.LN10));
  const [linear, logarithmic] = [centred(sizes), centred(sizes.map(Math.log))];
  const asPower = regress(values, logarithmic);
  const asExponential = regress(values, linear);
  const sizeAsPower = regress(linear, logarithmic);
  const { slope: rate, rest } = regress(asPower.rest, sizeAsPower.rest);

  const span = Math.max(...sizes) - Math.min(...sizes);
  const fitsBetter = dot(asExponential.rest, asExponential.rest) < dot(asPower.rest, asPower.rest);
  const decades = (rate * span * Math.sign(asPower.slope)) / Math.LN10;
  if (decades > (fitsBetter && sizes.length > LEAST_SIZES ? Math.log10(2) : 1)) {
    const power = asPower.slope - rate * sizeAsPower.slope;
    return { shape: "exponential", power, rate, log10Residual: log10Residual(rest) };
  }
  return { shape: "polynomial", power: asPower.slope, rate: 0, log10Residual: log10Residual(asPower.rest) };
}

/** The fitted law as a formula in N. */
export function describeDecay({ shape, power, rate }: Decay): string {
  const formula = `N^${power.toFixed(2)}${shape === "exponential" ? ` × exp(${significant(rate, 3)} N)` : ""}`;
  return formula.replace(/(?<!e)-/g, "−");
}
