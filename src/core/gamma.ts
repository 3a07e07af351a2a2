import { normal } from "./normal.js";
import type { Random } from "./random.js";

const STIRLING_FROM = 20;

/** For positive arguments, to about 1e-12. */
export function logGamma(value: number): number {
  if (value < STIRLING_FROM) return logGamma(value + 1) - Math.log(value);
  const series = (1 / 12 - (1 / 360 - 1 / (1260 * value ** 2)) / value ** 2) / value;
  return (value - 0.5) * Math.log(value) - value + Math.log(2 * Math.PI) / 2 + series;
}

/** A draw from the gamma law of rate 1, by Marsaglia and Tsang's method. */
export function gamma(shape: number, random: Random): number {
  if (shape < 1) return gamma(shape + 1, random) * (1 - random.uniform()) ** (1 / shape);
  const centre = shape - 1 / 3;
  for (;;) {
    const noise = normal(random);
    const cube = (1 + noise / Math.sqrt(9 * centre)) ** 3;
    if (cube > 0 && random.accept((noise * noise) / 2 + centre * (1 - cube + Math.log(cube))))
      return centre * cube;
  }
}
