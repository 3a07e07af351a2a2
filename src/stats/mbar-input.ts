import { InputError } from "../core/input-error.js";
import { requireInteger, requireKnownKeys, withCommas } from "../core/validate.js";
import type { Pool } from "./mbar-mixture.js";
import { sumOf } from "./moments.js";
import { rangeOf } from "./sort.js";

const MAX_STATES = 500;
const MAX_POTENTIALS = 500_000_000;

export interface MbarInput {
  /** `reducedPotentials[k][n]` is −ln of state k's unnormalised density at sample n, such as β_k E_n. */
  reducedPotentials: ArrayLike<number>[];
  /** How many samples each state drew. Without multiplicities, the samples are listed state by state. */
  sampleCounts: ArrayLike<number>;
  /**
   * How often each listed sample was drawn: one histogram for each state, or their sum.
   * Prefer the first, since only it can show that two similar states visited different places.
   */
  multiplicities?: ArrayLike<number> | ArrayLike<number>[];
}

/** Where a state's own samples lie in the pool: those of a range with a positive count. */
export interface OwnSamples {
  start: number;
  end: number;
  counts: Float64Array;
}

export function perSample(name: string, values: ArrayLike<number>, samples: number): Float64Array {
  if (values?.length === samples) return values instanceof Float64Array ? values : Float64Array.from(values);
  throw new InputError(
    `${name} must hold ${withCommas(samples)} values, one for each sample, not ${values?.length}`,
  );
}

/** Also returns the least of them. +∞ is allowed: it marks a sample that the state forbids. */
export function checkedPotentials(
  name: string,
  values: ArrayLike<number>,
  samples: number,
): [Float64Array, number] {
  const potentials = perSample(name, values, samples);
  const [least] = rangeOf(potentials);
  if (Number.isFinite(least)) return [potentials, least];
  throw new InputError(least === Infinity ? `${name} forbids every sample` : `${name} holds ${least}`);
}

function checkedHistogram(
  name: string,
  values: ArrayLike<number>,
  samples: number,
  total: number,
): Float64Array {
  const histogram = perSample(name, values, samples);
  if (!(rangeOf(histogram)[0] >= 0)) throw new InputError(`${name} must be numbers that are not negative`);
  const sum = sumOf(histogram);
  if (Math.abs(sum - total) <= 1e-9 * total) return histogram;
  throw new InputError(`${name} add up to ${sum}, but sampleCounts says ${total}`);
}

function origins(
  given: MbarInput["multiplicities"],
  counts: Float64Array,
  samples: number,
): [Float64Array, OwnSamples[]?] {
  if (given === undefined) {
    const ones = checkedHistogram("the samples", new Float64Array(samples).fill(1), samples, sumOf(counts));
    const startOf = (state: number): number => Math.round(sumOf(counts.subarray(0, state)));
    return [
      ones,
      Array.from(counts, (_, state) => ({ start: startOf(state), end: startOf(state + 1), counts: ones })),
    ];
  }
  if (typeof given[0] === "number") {
    return [checkedHistogram("multiplicities", given as ArrayLike<number>, samples, sumOf(counts))];
  }
  const pooled = new Float64Array(samples);
  const own = Array.from(counts, (count, state) => {
    const histogram = checkedHistogram(
      `multiplicities[${state}]`,
      given[state] as ArrayLike<number>,
      samples,
      count,
    );
    for (let sample = 0; sample < samples; sample++) pooled[sample] += histogram[sample];
    return { start: 0, end: samples, counts: histogram };
  });
  return [pooled, own];
}

export function checkedInput(input: MbarInput): {
  pool: Pool;
  leastPotentials: Float64Array;
  own?: OwnSamples[];
} {
  requireKnownKeys(input, ["reducedPotentials", "sampleCounts", "multiplicities"]);
  const { reducedPotentials, sampleCounts } = input;
  const states = requireInteger("the number of states", reducedPotentials?.length, 1, MAX_STATES);
  const samples = requireInteger(
    "the number of samples",
    reducedPotentials[0]?.length,
    1,
    Math.floor(MAX_POTENTIALS / states),
  );
  const counts = Float64Array.from(sampleCounts ?? []);
  if (counts.length !== states || !counts.every((count) => count > 0 && count < Infinity)) {
    throw new InputError(
      `sampleCounts must hold ${states} positive counts; reweight to states that drew no samples`,
    );
  }
  const checked = reducedPotentials.map((row, state) =>
    checkedPotentials(`reducedPotentials[${state}]`, row, samples),
  );
  const [pooled, own] = origins(input.multiplicities, counts, samples);
  // The equations have a solution only if the two totals agree to rounding.
  const scale = sumOf(pooled) / sumOf(counts);
  return {
    pool: {
      potentials: checked.map(([row]) => row),
      counts: counts.map((count) => count * scale),
      multiplicities: pooled,
    },
    leastPotentials: Float64Array.from(checked, ([, least]) => least),
    own,
  };
}
