import { fillNormal } from "../core/normal.js";
import type { Random } from "../core/random.js";

const WANTED_ACCEPTANCE = 0.3;
const FREELY_TURNING_DIMENSIONS = 3;
/** One shape cannot suit modes of different widths, so some steps are stretched or shrunk. */
const STRETCHES = Float64Array.of(1, 1, 1, 1, 1, 3, 1 / 3, 1 / 12);
export const USUAL_SIZES = 5;

/** How many standard deviations of a normal target make a step that is accepted about as often as wanted. */
export function stepPerDeviation(dimension: number): number {
  return (2.1 * (1 + 0.8 / dimension)) / Math.sqrt(dimension);
}

export function diagonalShape(scales: ArrayLike<number>, factor: number): Float64Array {
  const shape = new Float64Array(scales.length ** 2);
  for (let axis = 0; axis < scales.length; axis++) shape[axis * (scales.length + 1)] = factor * scales[axis];
  return shape;
}

/** Normal steps whose shape, a square matrix, learns scale and correlation by Vihola's robust adaptive rule. */
export class RandomWalk {
  private readonly noise: Float64Array;
  private readonly step: Float64Array;
  /** The factor by which learning keeps each column. */
  private readonly kept: Float64Array;

  constructor(private readonly dimension: number) {
    this.noise = new Float64Array(dimension);
    this.step = new Float64Array(dimension);
    this.kept = new Float64Array(dimension);
  }

  /** `size` is from 0 to 7. At 0, as at any size below USUAL_SIZES, the step is not stretched. */
  propose(from: Float64Array, to: Float64Array, shape: Float64Array, size: number, random: Random): void {
    const { dimension, noise } = this;
    fillNormal(noise, random);
    const stretch = STRETCHES[size];
    for (let row = 0, entry = 0; row < dimension; row++) {
      let step = 0;
      for (let column = 0; column < dimension; column++) step += shape[entry++] * noise[column];
      this.step[row] = step;
      to[row] = from[row] + stretch * step;
    }
  }

  /**
   * Steps along one column of the shape, as far as `propose` would along all. That mixes as fast, since the step is
   * seldom short, and in many dimensions it costs far less. It cannot teach the shape any correlation.
   */
  proposeAlongColumn(
    from: Float64Array,
    to: Float64Array,
    shape: Float64Array,
    size: number,
    random: Random,
  ): void {
    const { dimension } = this;
    const signedColumn = random.below(2 * dimension);
    const column = signedColumn >> 1;
    const length =
      (signedColumn & 1 ? 1 : -1) * STRETCHES[size] * Math.sqrt(dimension) * (0.5 + random.uniform());
    for (let row = 0; row < dimension; row++) to[row] = from[row] + length * shape[row * dimension + column];
  }

  /** Lengthens the shape along the last step if that was easily accepted, and shortens it if not. */
  learn(shape: Float64Array, acceptance: number, rate: number): void {
    const { dimension, noise, step } = this;
    const surplus = rate * (acceptance - WANTED_ACCEPTANCE);
    let length = 0;
    for (let axis = 0; axis < dimension; axis++) length += noise[axis] * noise[axis];
    const along = (Math.sqrt(1 + surplus) - 1) / length;
    // The overall size would otherwise learn slowly in many dimensions.
    const growth = 1 + surplus / (2 + dimension);
    // There are many more correlations than scales, and at the full rate their noise would swamp the shape.
    const turning = Math.min(FREELY_TURNING_DIMENSIONS / dimension, 1);
    const { kept } = this;
    for (let column = 0; column < dimension; column++)
      kept[column] = growth * (1 + along * (1 - turning) * noise[column] * noise[column]);
    for (let row = 0, entry = 0; row < dimension; row++) {
      const turn = growth * along * turning * step[row];
      for (let column = 0; column < dimension; column++, entry++)
        shape[entry] = shape[entry] * kept[column] + turn * noise[column];
    }
  }
}
