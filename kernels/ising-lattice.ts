// Sweeps of a periodic Ising lattice, one spin to a bit and 128 at a time. A spin's class is its number of
// unsatisfied bonds. Every spin tosses its own coins until one shows heads, and flips if the binary digit of that
// rank, in the probability of its class, is 1: exactly that probability, for about nine random bits.
import { copyToHalo, END_OF_STEPS, FIRST_STEP, MASKS, NEIGHBOURS, PASS_BYTES } from "./shared/lattice-passes";
import { takeRandom } from "./shared/random-pool";

export { copyToHalo, join, split } from "./shared/lattice-passes";
export { seed } from "./shared/random-pool";

/** A table has two bytes for each digit: the offsets of the unions of the classes in which that digit is 1. */
const TABLE_BYTES: usize = 2 * 64;
/** Every union of classes 0 to 2, and of classes 3 to 6. */
const LOW_UNIONS: usize = memory.data(8 * 16, 16);
const HIGH_UNIONS: usize = memory.data(16 * 16, 16);

let passes: usize = 0;
let endOfPasses: usize = 0;
let dimensions: i32 = 0;
/** All ones if bonds are satisfied by unlike spins. */
let opposition: i32 = 0;
/** Takes the change in the number of satisfied bonds, then in the number of ones. */
let results: usize = 0;

export function configure(
  passesAt: usize,
  passCount: usize,
  axes: i32,
  resultsAt: usize,
  opposed: bool,
): void {
  passes = passesAt;
  endOfPasses = passesAt + passCount * PASS_BYTES;
  dimensions = axes;
  results = resultsAt;
  opposition = -i32(opposed);
}

/** The spins whose bond to the cell at an offset is unsatisfied. The neighbours need not start at a whole byte. @inline */
function unsatisfied(offset: i32, address: usize, wanted: v128): v128 {
  const start = address + (offset >> 3);
  const shift = offset & 7;
  return v128.xor(
    wanted,
    v128.or(i64x2.shr_u(v128.load(start), shift), i64x2.shl(v128.load(start, 1), 8 - shift)),
  );
}

/** @inline */
function storeUnionsOfTwo(unions: usize, first: v128, second: v128): void {
  v128.store(unions, first, 16);
  v128.store(unions, second, 32);
  v128.store(unions, v128.or(first, second), 48);
}

/** @inline */
function storeUnionsWith(unions: usize, base: v128, first: v128, second: v128): void {
  v128.store(unions, base);
  storeUnionsOfTwo(unions, v128.or(base, first), v128.or(base, second));
}

/** Sorts the active spins into classes, given the three bits of each one's class. @inline */
function storeClasses(active: v128, ones: v128, twos: v128, fours: v128, axes: i32): void {
  const three = v128.and(ones, twos);
  const zero = v128.andnot(active, v128.or(v128.or(ones, twos), fours));
  const one = v128.andnot(ones, v128.or(twos, fours));
  storeUnionsOfTwo(LOW_UNIONS, zero, one);
  storeUnionsWith(LOW_UNIONS + 64, v128.andnot(twos, v128.or(ones, fours)), zero, one);
  const four = axes < 3 ? fours : v128.andnot(fours, v128.or(ones, twos));
  storeUnionsOfTwo(HIGH_UNIONS, three, four);
  if (axes < 3) return;
  storeUnionsWith(HIGH_UNIONS + 64, v128.and(fours, ones), three, four);
  storeUnionsWith(HIGH_UNIONS + 128, v128.and(fours, twos), three, four);
  storeUnionsWith(HIGH_UNIONS + 192, v128.xor(fours, four), three, four);
}

/** Of the spins that toss heads at a rank, those whose digit of that rank is 1. @inline */
function flipsAt(lowUnion: usize, highUnion: usize, heads: v128): v128 {
  return v128.and(heads, v128.or(v128.load(lowUnion, LOW_UNIONS), v128.load(highUnion, HIGH_UNIONS)));
}

/** The spins that flip. Tosses come three at a time, and nine before anyone looks, to spare branches. @inline */
function decide(table: usize, active: v128): v128 {
  let tossing = active;
  let flips = i64x2.splat(0);
  let digits = table;
  let coins = takeRandom(9 * 16);
  for (;;) {
    const first = v128.and(tossing, v128.load(coins));
    tossing = v128.xor(tossing, first);
    const second = v128.and(tossing, v128.load(coins, 16));
    tossing = v128.xor(tossing, second);
    const third = v128.and(tossing, v128.load(coins, 32));
    tossing = v128.xor(tossing, third);
    flips = v128.or(flips, flipsAt(load<u8>(digits), load<u8>(digits, 1), first));
    flips = v128.or(flips, flipsAt(load<u8>(digits, 2), load<u8>(digits, 3), second));
    flips = v128.or(flips, flipsAt(load<u8>(digits, 4), load<u8>(digits, 5), third));
    digits += 6;
    coins += 48;
    if (digits < table + 18) continue;
    if (!v128.any_true(tossing) || digits + 6 > table + TABLE_BYTES) break;
    coins = takeRandom(3 * 16);
  }
  return flips;
}

/** @inline */
function countOnes(bits: v128): i32 {
  return i32(popcnt(i64x2.extract_lane(bits, 0)) + popcnt(i64x2.extract_lane(bits, 1)));
}

/** @inline */
function runPass(pass: usize, cells: usize, table: usize, axes: i32): void {
  const masks = load<usize>(pass, MASKS);
  const end = load<usize>(pass, END_OF_STEPS);
  let healed = 0;
  let flipped = 0;
  let cleared = 0;
  for (let step = load<usize>(pass, FIRST_STEP); step < end; step += 4) {
    const address = cells + load<usize>(step);
    const active = v128.load(masks + load<usize>(step));
    const spins = v128.load(address);
    const wanted = v128.xor(spins, i32x4.splat(opposition));

    // Adds up the unsatisfied bonds in binary, an axis at a time.
    let ahead = unsatisfied(load<i32>(pass, NEIGHBOURS), address, wanted);
    let behind = unsatisfied(load<i32>(pass, NEIGHBOURS + 4), address, wanted);
    let ones = v128.xor(ahead, behind);
    let twos = v128.and(ahead, behind);
    let fours = i64x2.splat(0);
    if (axes > 1) {
      ahead = unsatisfied(load<i32>(pass, NEIGHBOURS + 8), address, wanted);
      behind = unsatisfied(load<i32>(pass, NEIGHBOURS + 12), address, wanted);
      const carry = v128.bitselect(ones, ahead, v128.xor(ahead, behind));
      ones = v128.xor(ones, v128.xor(ahead, behind));
      fours = v128.and(twos, carry);
      twos = v128.xor(twos, carry);
    }
    if (axes > 2) {
      ahead = unsatisfied(load<i32>(pass, NEIGHBOURS + 16), address, wanted);
      behind = unsatisfied(load<i32>(pass, NEIGHBOURS + 20), address, wanted);
      const carry = v128.bitselect(ones, ahead, v128.xor(ahead, behind));
      ones = v128.xor(ones, v128.xor(ahead, behind));
      fours = v128.or(fours, v128.and(twos, carry));
      twos = v128.xor(twos, carry);
    }

    storeClasses(active, ones, twos, fours, axes);
    const flips = decide(table, active);
    v128.store(address, v128.xor(spins, flips));
    flipped += countOnes(flips);
    cleared += countOnes(v128.and(flips, spins));
    healed += countOnes(v128.and(flips, ones)) + 2 * countOnes(v128.and(flips, twos));
    healed += 4 * countOnes(v128.and(flips, fours));
  }
  store<i32>(results, load<i32>(results) + 2 * (healed - axes * flipped));
  store<i32>(results, load<i32>(results, 4) + flipped - 2 * cleared, 4);
}

function runPassInLine(pass: usize, cells: usize, table: usize): void {
  runPass(pass, cells, table, 1);
}

function runPassInPlane(pass: usize, cells: usize, table: usize): void {
  runPass(pass, cells, table, 2);
}

function runPassInSpace(pass: usize, cells: usize, table: usize): void {
  runPass(pass, cells, table, 3);
}

export function sweep(cells: usize, table: usize): void {
  store<i64>(results, 0);
  for (let pass = passes; pass < endOfPasses; pass += PASS_BYTES) {
    if (dimensions === 1) runPassInLine(pass, cells, table);
    else if (dimensions === 2) runPassInPlane(pass, cells, table);
    else runPassInSpace(pass, cells, table);
    copyToHalo(pass, cells);
  }
}
