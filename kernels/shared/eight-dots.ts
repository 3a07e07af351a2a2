function addLanes(address: usize, lanes: v128): void {
  store<f64>(address, load<f64>(address) + f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1));
}

function addProduct(sum: v128, factor: v128, address: usize): v128 {
  return f64x2.add(sum, f64x2.mul(factor, v128.load(address)));
}

/**
 * Adds to `sums` the dot products of one vector of doubles with eight others, which start `stride` bytes apart.
 * Eight independent sums keep the adders busy. `bytes` is a multiple of 16.
 */
export function addEightDots(vector: usize, others: usize, stride: usize, bytes: usize, sums: usize): void {
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let sum4 = sum0;
  let sum5 = sum0;
  let sum6 = sum0;
  let sum7 = sum0;
  for (let offset: usize = 0; offset < bytes; offset += 16) {
    const factor = v128.load(vector + offset);
    const other = others + offset;
    sum0 = inline.always(addProduct(sum0, factor, other));
    sum1 = inline.always(addProduct(sum1, factor, other + stride));
    sum2 = inline.always(addProduct(sum2, factor, other + 2 * stride));
    sum3 = inline.always(addProduct(sum3, factor, other + 3 * stride));
    sum4 = inline.always(addProduct(sum4, factor, other + 4 * stride));
    sum5 = inline.always(addProduct(sum5, factor, other + 5 * stride));
    sum6 = inline.always(addProduct(sum6, factor, other + 6 * stride));
    sum7 = inline.always(addProduct(sum7, factor, other + 7 * stride));
  }
  addLanes(sums, sum0);
  addLanes(sums + 8, sum1);
  addLanes(sums + 16, sum2);
  addLanes(sums + 24, sum3);
  addLanes(sums + 32, sum4);
  addLanes(sums + 40, sum5);
  addLanes(sums + 48, sum6);
  addLanes(sums + 56, sum7);
}
