/** A normal bump in the fitted mixture. */
export interface Component {
  /** ln of its share of the unnormalised target. */
  logMass: number;
  mean: Float64Array;
  /** The lower Cholesky factor of its covariance, by rows. */
  factor: Float64Array;
}

/** No direction may keep less than this share of its variance, so that the factor stays invertible. */
const LEAST_PIVOT_SHARE = 1e-14;

/** shape × shapeᵀ × scale². */
export function covarianceOf(shape: Float64Array, scale = 1): Float64Array {
  const dimension = Math.sqrt(shape.length);
  return shape.map((_, entry) => {
    const row = entry - (entry % dimension);
    const column = (entry % dimension) * dimension;
    let sum = 0;
    for (let inner = 0; inner < dimension; inner++) sum += shape[row + inner] * shape[column + inner];
    return sum * scale * scale;
  });
}

/** Reads only the lower triangle. */
export function cholesky(covariance: Float64Array): Float64Array {
  const dimension = Math.sqrt(covariance.length);
  const factor = new Float64Array(covariance.length);
  for (let row = 0; row < dimension; row++) {
    for (let column = 0; column <= row; column++) {
      const entry = row * dimension + column;
      let rest = covariance[entry];
      for (let inner = 0; inner < column; inner++)
        rest -= factor[row * dimension + inner] * factor[column * dimension + inner];
      factor[entry] =
        column < row
          ? rest / factor[column * (dimension + 1)]
          : Math.sqrt(Math.max(rest, LEAST_PIVOT_SHARE * covariance[entry], Number.MIN_VALUE));
    }
  }
  return factor;
}

/** ln of the integral of exp(−distance / 2), where distance is squared and in units of the factor. */
export function logVolume(factor: Float64Array): number {
  const dimension = Math.sqrt(factor.length);
  let sum = (dimension / 2) * Math.log(2 * Math.PI);
  for (let axis = 0; axis < dimension; axis++) sum += Math.log(factor[axis * (dimension + 1)]);
  return sum;
}

/** A squared distance within which about 99% of a normal's draws fall. */
export function bulkDistance(dimension: number): number {
  return dimension + 3 * Math.sqrt(2 * dimension) + 1.5;
}
