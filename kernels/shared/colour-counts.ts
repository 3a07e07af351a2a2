/** A byte counter can take so many bytes of vectors before it overflows. */
const STRETCH: usize = 255 * 16;

/** @inline */
function addBytes(counters: v128, total: usize): void {
  const sums = i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_u(counters));
  const halves = i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1);
  store<i32>(total, load<i32>(total) + i32(halves) + i32(halves >> 32));
}

/** Counts three colours to a pass; the last has the sites that are left. `counts` needs room for one more. */
export function countColours(start: usize, end: usize, sites: i32, colours: i32, counts: usize): void {
  memory.fill(counts, 0, 4 * colours);
  for (let stretch = start; stretch < end; stretch += STRETCH) {
    const stretchEnd = min(stretch + STRETCH, end);
    for (let colour = 0; colour < colours - 1; colour += 3) {
      const first = i8x16.splat(i8(colour));
      const second = i8x16.splat(i8(colour + 1));
      const third = i8x16.splat(i8(colour + 2));
      let firstCount = i8x16.splat(0);
      let secondCount = firstCount;
      let thirdCount = firstCount;
      for (let address = stretch; address < stretchEnd; address += 16) {
        const bytes = v128.load(address);
        firstCount = i8x16.sub(firstCount, i8x16.eq(bytes, first));
        secondCount = i8x16.sub(secondCount, i8x16.eq(bytes, second));
        thirdCount = i8x16.sub(thirdCount, i8x16.eq(bytes, third));
      }
      addBytes(firstCount, counts + 4 * colour);
      addBytes(secondCount, counts + 4 * colour + 4);
      addBytes(thirdCount, counts + 4 * colour + 8);
    }
  }
  let left = sites;
  for (let colour = 0; colour < colours - 1; colour++) left -= load<i32>(counts + 4 * colour);
  store<i32>(counts + 4 * (colours - 1), left);
}
