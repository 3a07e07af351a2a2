import { addEightDots } from "./shared/eight-dots";

/** Writes series[i] + series[i + 1] to paired[i]. */
export function pairUp(series: usize, count: usize, paired: usize): void {
  for (let offset: usize = 0; offset < 8 * count; offset += 16) {
    v128.store(paired + offset, f64x2.add(v128.load(series + offset), v128.load(series + offset + 8)));
  }
}

export function subtract(series: usize, count: usize, mean: f64): void {
  const means = f64x2.splat(mean);
  for (let address = series; address < series + 8 * count; address += 16) {
    v128.store(address, f64x2.sub(v128.load(address), means));
  }
}

/** Adds Σ series[i] paired[i + 2k] over i < count to sums[k], for eight values of k at a time. */
export function addPairProducts(
  series: usize,
  paired: usize,
  count: usize,
  from: usize,
  to: usize,
  sums: usize,
): void {
  for (let pair = from; pair < to; pair += 8) {
    addEightDots(series, paired + 16 * pair, 16, 8 * count, sums + 8 * pair);
  }
}
