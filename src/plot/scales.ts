import type * as Plot from "@observablehq/plot";
import type { Axis } from "./figure.js";

/** A scale whose ticks are settled, so that the margins can be fitted to their labels. */
export interface Scale extends Plot.ScaleOptions {
  ticks: number[];
  tickFormat(tick: number): string;
}

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function tenToThe(exponent: number): string {
  const digits = [...`${exponent}`].map((digit) => SUPERSCRIPTS[Number(digit)] ?? "⁻");
  return exponent === 0 ? "1" : `10${digits.join("")}`;
}

/** Many fonts lack the raised minus, and a label would then change font. So an SVG's powers are raised by hand. */
export function withRaisedExponents(svg: string): string {
  return svg.replace(/>10([⁻⁰¹²³⁴-⁹]+)</g, (_, raised: string) => {
    const plain = [...raised].map((digit) => (digit === "⁻" ? "−" : SUPERSCRIPTS.indexOf(digit)));
    return `>10<tspan dy="-5" font-size="10">${plain.join("")}</tspan><`;
  });
}

function plainNumber(value: number): string {
  const isPlain = value === 0 || (Math.abs(value) >= 1e-5 && Math.abs(value) < 1e8);
  const notation = isPlain ? "standard" : "scientific";
  const text = value.toLocaleString("en-US", { maximumSignificantDigits: 10, notation });
  return text.replace("E", "e").replaceAll("-", "−");
}

/** The next number up that is 1, 2 or 5 times a power of ten. */
function roundStride(least: number): number {
  const unit = 10 ** Math.floor(Math.log10(least));
  return unit * ([1, 2, 5].find((digit) => digit * unit >= least) ?? 10);
}

function multiplesIn([low, high]: number[], stride: number): number[] {
  const [first, last] = [Math.ceil(low / stride), Math.floor(high / stride)];
  // Adding zero turns −0 into 0.
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * stride + 0);
}

/** Ticks at whole powers of ten, a round number of them apart. */
function exponentScale(low: number, high: number, most: number): Scale {
  const stride = roundStride(Math.max((high - low) / most, 1));
  const padding = 0.04 * (high - low || 1);
  const domain = [Math.min(Math.floor(low), low - padding), Math.max(Math.ceil(high), high + padding)];
  return { domain, ticks: multiplesIn(domain, stride), tickFormat: tenToThe };
}

/** Ticks at 1, 2 and 5 times the powers of ten, or at fewer of them if those would crowd. */
function logScale(low: number, high: number, most: number): Scale {
  const domain = [low / 1.15, high * 1.15];
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const decades = Array.from({ length: last - first + 1 }, (_, index) => 10 ** (first + index));
  const choices = [[1, 2, 5], [1, 3], [1]].map((digits) =>
    decades
      .flatMap((decade) => digits.map((digit) => digit * decade))
      .filter((tick) => tick >= domain[0] && tick <= domain[1]),
  );
  const sparsest = choices[2].filter((_, index) => index % Math.ceil(choices[2].length / most) === 0);
  const round = choices.find(({ length }) => length <= most) ?? sparsest;
  const ticks =
    round.length > 2 || high > 10 * low
      ? round
      : multiplesIn(domain, roundStride((domain[1] - domain[0]) / most));
  // Plot's own log scale would drop the labels of some ticks.
  return {
    transform: Math.log10,
    domain: domain.map(Math.log10),
    ticks: ticks.map(Math.log10),
    tickFormat: (exponent) => plainNumber(10 ** exponent),
  };
}

function linearScale(low: number, high: number, most: number): Scale {
  const padding = 0.03 * (high - low || Math.abs(high) || 1);
  const domain = [low - padding, high + padding];
  const stride = roundStride((domain[1] - domain[0]) / most);
  return { domain, ticks: multiplesIn(domain, stride), tickFormat: plainNumber };
}

export function scaleFor({ scale, includes = [] }: Axis, values: number[], mostTicks: number): Scale {
  const known = [...values, ...includes].filter(Number.isFinite);
  const [low, high] = known.length > 0 ? [Math.min(...known), Math.max(...known)] : [1, 1];
  const build = { linear: linearScale, log: logScale, exponents: exponentScale }[scale ?? "linear"];
  return { ...build(low, high, mostTicks), labelAnchor: "center", labelArrow: "none", grid: true };
}
