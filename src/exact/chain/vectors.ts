export function dot(first: Float64Array, second: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index];
  return sum;
}

/** target += factor × source */
export function addMultiple(target: Float64Array, source: Float64Array, factor: number): void {
  for (let index = 0; index < target.length; index++) target[index] += factor * source[index];
}

export function divide(target: Float64Array, divisor: number): Float64Array {
  for (let index = 0; index < target.length; index++) target[index] /= divisor;
  return target;
}

/** NaN if any entry is. */
export function largestMagnitude(values: Float64Array): number {
  let largest = 0;
  for (let index = 0; index < values.length; index++) largest = Math.max(largest, Math.abs(values[index]));
  return largest;
}

export function indexOfLargest(values: Float64Array): number {
  let best = 0;
  for (let index = 1; index < values.length; index++) if (values[index] > values[best]) best = index;
  return best;
}

/** Fixed values in [1, 2) that share no symmetry with a chain, so that no eigenvector is missed. */
export function scrambled(size: number): Float64Array {
  const values = new Float64Array(size);
  for (let index = 0; index < size; index++) {
    const mixed = Math.imul(index + 1, 0x9e3779b1);
    values[index] = 1 + (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  }
  return values;
}
