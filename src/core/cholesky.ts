/** No direction may keep less than this share of its variance, so that the factor stays invertible. */
const LEAST_PIVOT_SHARE = 1e-14;

/** The lower factor of a matrix stored by rows. Reads only the lower triangle. */
export function cholesky(matrix: Float64Array): Float64Array {
  const dimension = Math.sqrt(matrix.length);
  const factor = new Float64Array(matrix.length);
  for (let row = 0; row < dimension; row++) {
    for (let column = 0; column <= row; column++) {
      const entry = row * dimension + column;
      let rest = matrix[entry];
      for (let inner = 0; inner < column; inner++)
        rest -= factor[row * dimension + inner] * factor[column * dimension + inner];
      factor[entry] =
        column < row
          ? rest / factor[column * (dimension + 1)]
          : Math.sqrt(Math.max(rest, LEAST_PIVOT_SHARE * matrix[entry], Number.MIN_VALUE));
    }
  }
  return factor;
}

/** Solves with the matrix whose factor this is. */
export function solveFactored(factor: Float64Array, right: ArrayLike<number>): Float64Array {
  const solution = Float64Array.from(right);
  const dimension = solution.length;
  for (let row = 0; row < dimension; row++) {
    for (let inner = 0; inner < row; inner++)
      solution[row] -= factor[row * dimension + inner] * solution[inner];
    solution[row] /= factor[row * (dimension + 1)];
  }
  for (let row = dimension - 1; row >= 0; row--) {
    solution[row] /= factor[row * (dimension + 1)];
    for (let inner = 0; inner < row; inner++)
      solution[inner] -= factor[row * dimension + inner] * solution[row];
  }
  return solution;
}
