import { normalise } from "../../core/log-space.js";

/** A normal bump in the fitted mixture. */
export interface Component {
  /** ln of its share of the unnormalised target. */
  logMass: number;
  mean: Float64Array;
  /** The lower Cholesky factor of its covariance, by rows. */
  factor: Float64Array;
  /** How many climbs from draws of the reference have ended in it. */
  arrivals?: number;
}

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

/** For each axis, the mean of a figure over the components, by mass. */
function averaged(
  components: Component[],
  figure: (component: Component, axis: number) => number,
): Float64Array {
  const shares = normalise(Float64Array.from(components, ({ logMass }) => logMass));
  return components[0].mean.map((_, axis) =>
    components.reduce((sum, component, index) => sum + shares[index] * figure(component, axis), 0),
  );
}

export function centreOf(components: Component[]): Float64Array {
  return averaged(components, ({ mean }, axis) => mean[axis]);
}

/** The standard deviation of the whole mixture along each axis. */
export function spreadsOf(components: Component[]): Float64Array {
  const centre = centreOf(components);
  const { length } = centre;
  return averaged(
    components,
    ({ mean, factor }, axis) =>
      Math.hypot(mean[axis] - centre[axis], ...factor.subarray(axis * length, (axis + 1) * length)) ** 2,
  ).map(Math.sqrt);
}
