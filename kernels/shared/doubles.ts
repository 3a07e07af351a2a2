// Runs of doubles in linear memory.

export function read(address: usize, index: usize): f64 {
  return load<f64>(address + (index << 3));
}

export function write(address: usize, index: usize, value: f64): void {
  store<f64>(address + (index << 3), value);
}

export function readIndex(address: usize, index: usize): usize {
  return load<u32>(address + (index << 2));
}

/** target += factor × source */
export function addMultiple(target: usize, source: usize, factor: f64, count: usize): void {
  const factors = f64x2.splat(factor);
  for (const end = source + ((count >> 1) << 4); source < end; source += 16, target += 16) {
    v128.store(target, f64x2.add(v128.load(target), f64x2.mul(factors, v128.load(source))));
  }
  if (count & 1) store<f64>(target, load<f64>(target) + factor * load<f64>(source));
}

export function dot(first: usize, second: usize, count: usize): f64 {
  let sums = f64x2.splat(0);
  for (const end = first + ((count >> 1) << 4); first < end; first += 16, second += 16) {
    sums = f64x2.add(sums, f64x2.mul(v128.load(first), v128.load(second)));
  }
  const last = count & 1 ? load<f64>(first) * load<f64>(second) : 0;
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1) + last;
}

export function sum(values: usize, count: usize): f64 {
  let sums = f64x2.splat(0);
  for (const end = values + ((count >> 1) << 4); values < end; values += 16)
    sums = f64x2.add(sums, v128.load(values));
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1) + (count & 1 ? load<f64>(values) : 0);
}
