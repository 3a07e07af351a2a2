// Sweeps of 16 replicas of a two-colour graph, each at its own beta. A site is 16 bits, one for each replica.
// Energy changes are summed in single precision; the brackets are widened to cover its error, so decisions are exact.
import { BINS, settle } from "./shared/brackets";
import { takeRandom } from "./shared/random-pool";

export { seed } from "./shared/random-pool";

/** The log ratio of a flip, in full precision. */
declare function logRatioOf(site: usize, lane: i32): f64;

/** For each bin, two f32: below the first a move is rejected, and from the second on it is accepted. */
export const BRACKETS: usize = memory.data(8 * i32(BINS), 16);
/** For each lane, an f32: the log ratio of a unit of energy. */
export const SLOPES: usize = memory.data(4 * 16, 16);
/** For each lane, an f64: the strength of the bonds between unlike spins; then, likewise, the number of ones. */
export const RESULTS: usize = memory.data(2 * 8 * 16, 16);

/** For each byte, eight f32 whose signs are its bits. */
const SIGNS: usize = memory.data(256 * 32, 16);
/** Sums by the value of the low byte of a set of lanes, then by the high byte: two additions serve all 16. */
const SUMS: usize = memory.data(2 * 256 * 8, 16);
const HIGH_SUMS: usize = SUMS + 256 * 8;

// A row is the offset of its site and its own end, then for each bond the offset of the neighbour and an f32.
let rows: usize = 0;
let endOfRows: usize = 0;
// A bond is the offsets of its ends and an f64.
let bonds: usize = 0;
let endOfBonds: usize = 0;

export function configure(rowsAt: usize, rowBytes: usize, bondsAt: usize, bondBytes: usize): void {
  rows = rowsAt;
  endOfRows = rowsAt + rowBytes;
  bonds = bondsAt;
  endOfBonds = bondsAt + bondBytes;
  for (let entry = 0; entry < 256 * 8; entry++)
    store<i32>(SIGNS + 4 * entry, ((entry >> 3) >> (entry & 7)) << 31);
}

/** @inline */
function addToLanes(lanes: u32, value: f64): void {
  const low = (lanes & 0xff) << 3;
  const high = (lanes >> 8) << 3;
  store<f64>(low, load<f64>(low, SUMS) + value, SUMS);
  store<f64>(high, load<f64>(high, HIGH_SUMS) + value, HIGH_SUMS);
}

/** Writes the totals of eight lanes, highest first, folding the sums in half each time. It leaves them at zero. */
function collect(sums: usize, totals: usize): void {
  for (let lane = 7; lane >= 0; lane--) {
    const half = usize(8 << lane);
    let total: f64 = 0;
    for (let sum = sums; sum < sums + half; sum += 8) {
      const upper = load<f64>(sum + half);
      total += upper;
      store<f64>(sum, load<f64>(sum) + upper);
      store<f64>(sum + half, 0);
    }
    store<f64>(totals + 8 * lane, total);
  }
  store<f64>(sums, 0);
}

/** @inline */
function bracketsOfPair(bins: u32): v128 {
  return v128.load64_lane(bins >> 16, v128.load64_zero(bins & 0xffff, BRACKETS), 1, BRACKETS);
}

/** For four lanes, pairs of 16-bit masks: whether a flip is possible, and whether it is sure. @inline */
function compare(change: v128, bins: usize, lane: usize): v128 {
  const logRatio = f32x4.mul(change, v128.load(SLOPES + 4 * lane));
  const first = f32x4.ge(
    f32x4.shuffle(logRatio, logRatio, 0, 0, 1, 1),
    bracketsOfPair(load<u32>(bins + 2 * lane)),
  );
  const second = f32x4.ge(
    f32x4.shuffle(logRatio, logRatio, 2, 2, 3, 3),
    bracketsOfPair(load<u32>(bins + 2 * lane, 4)),
  );
  return i16x8.narrow_i32x4_s(first, second);
}

function settleLanes(site: usize, open: u32, bins: usize): u32 {
  let flips: u32 = 0;
  for (let left = open; left !== 0; left &= left - 1) {
    const lane = ctz(left);
    flips |= u32(settle(logRatioOf(site, lane), load<u16>(bins + 2 * lane) >> 3)) << lane;
  }
  return flips;
}

function measureBonds(spins: usize): void {
  for (let bond = bonds, end = endOfBonds; bond < end; bond += 16) {
    addToLanes(
      load<u16>(spins + load<usize>(bond)) ^ load<u16>(spins + load<usize>(bond, 4)),
      load<f64>(bond, 8),
    );
  }
  collect(SUMS, RESULTS);
  collect(HIGH_SUMS, RESULTS + 64);
}

/** `busy` marks the lanes in use. The others draw no extra random numbers, so their spins affect nothing. */
export function sweep(spins: usize, busy: u32): void {
  const binMask = i16x8.splat(i16(8 * (BINS - 1)));
  for (let row = rows, end = endOfRows; row < end; ) {
    const bins = takeRandom(32);
    v128.store(bins, v128.and(v128.load(bins), binMask));
    v128.store(bins, v128.and(v128.load(bins, 16), binMask), 16);

    const site = load<usize>(row);
    const rowEnd = load<usize>(row, 4);
    const own: u32 = load<u16>(spins + site);
    let first = f32x4.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (row += 8; row < rowEnd; row += 8) {
      const unlike = own ^ load<u16>(spins + load<usize>(row));
      const strength = v128.load32_splat(row, 4);
      const low = (unlike & 0xff) << 5;
      const high = (unlike >> 8) << 5;
      first = f32x4.add(first, v128.xor(strength, v128.load(low, SIGNS)));
      second = f32x4.add(second, v128.xor(strength, v128.load(low, SIGNS + 16)));
      third = f32x4.add(third, v128.xor(strength, v128.load(high, SIGNS)));
      fourth = f32x4.add(fourth, v128.xor(strength, v128.load(high, SIGNS + 16)));
    }

    const low = i8x16.narrow_i16x8_s(compare(first, bins, 0), compare(second, bins, 4));
    const high = i8x16.narrow_i16x8_s(compare(third, bins, 8), compare(fourth, bins, 12));
    let flips: u32 = i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
    const possible: u32 = i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.shl(low, 8), i16x8.shl(high, 8)));
    const open = (flips ^ possible) & busy;
    if (open !== 0) flips |= settleLanes(site >> 1, open, bins);
    store<u16>(spins + site, own ^ flips);
    addToLanes(own ^ flips, 1);
  }
  collect(SUMS, RESULTS + 128);
  collect(HIGH_SUMS, RESULTS + 192);
  measureBonds(spins);
}
