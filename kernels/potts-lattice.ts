// Sweeps of a Potts lattice, one site to a byte and 16 at a time. A move is known by its gain, the change in its
// site's number of like neighbours. A random byte meets the first byte of its probability, and on a tie the next.
import { countColours } from "./shared/colour-counts";
import { copyToHalo, END_OF_STEPS, FIRST_STEP, MASKS, NEIGHBOURS, PASS_BYTES } from "./shared/lattice-passes";
import { takeRandom } from "./shared/random-pool";

export { copyToHalo, join, split } from "./shared/lattice-passes";
export { seed } from "./shared/random-pool";

/**
 * For each of eight digits, a table has three vectors indexed by gain + 6: for moves between other colours, from
 * colour 0, and to colour 0. Digits are stored less 128, since signed bytes compare faster.
 */
const DIGIT_BYTES: usize = 3 * 16;
const TABLE_BYTES: usize = 8 * DIGIT_BYTES;

// Vectors read from memory: V8 would rebuild a literal on every use.
const CONSTANTS: usize = memory.data(5 * 16, 16);
const COLOURS: usize = CONSTANTS;
const ALTERNATIVES: usize = CONSTANTS + 16;
const CENTRING: usize = CONSTANTS + 32;
const LOW_BYTE: usize = CONSTANTS + 48;
const NO_GAIN: usize = CONSTANTS + 64;

let passes: usize = 0;
let endOfPasses: usize = 0;
let dimensions: i32 = 0;
let sites: i32 = 0;
let colours: i32 = 0;
let hasField: bool = false;
/** Takes the change in the number of like pairs, then the count of each colour. */
let results: usize = 0;
/** Takes each vector as it is updated, with 255 in place of what is no site of the pass. */
let updated: usize = 0;

export function configure(
  passesAt: usize,
  passCount: usize,
  axes: i32,
  resultsAt: usize,
  siteCount: i32,
  colourCount: i32,
  isInField: bool,
  updatedAt: usize,
): void {
  passes = passesAt;
  endOfPasses = passesAt + passCount * PASS_BYTES;
  dimensions = axes;
  results = resultsAt;
  sites = siteCount;
  colours = colourCount;
  hasField = isInField;
  updated = updatedAt;
  v128.store(COLOURS, i8x16.splat(i8(colours)));
  v128.store(ALTERNATIVES, i16x8.splat(i16(colours - 1)));
  v128.store(CENTRING, i16x8.splat(i16(256 + (colours - 1) / 2)));
  v128.store(LOW_BYTE, i16x8.splat(0xff));
  v128.store(NO_GAIN, i8x16.splat(6));
}

/** In the high byte, a shift from 1 to q − 1. Bytes b and 255 − b give opposite shifts. @inline */
function shiftFrom(bytes: v128): v128 {
  return i16x8.add(i16x8.mul(bytes, v128.load(ALTERNATIVES)), v128.load(CENTRING));
}

/** Another colour for each site. The proposal is nearly uniform and exactly symmetric, so it adds no bias. @inline */
function propose(own: v128, random: v128): v128 {
  const even = shiftFrom(v128.and(random, v128.load(LOW_BYTE)));
  const odd = shiftFrom(i16x8.shr_u(random, 8));
  const shifted = i8x16.add(own, v128.or(i16x8.shr_u(even, 8), v128.andnot(odd, v128.load(LOW_BYTE))));
  return i8x16.min_u(shifted, i8x16.sub(shifted, v128.load(COLOURS)));
}

/** @inline */
function gainFrom(neighbours: usize, own: v128, proposed: v128): v128 {
  const neighbour = v128.load(neighbours);
  return i8x16.sub(i8x16.eq(neighbour, own), i8x16.eq(neighbour, proposed));
}

/** @inline */
function gainAlong(pass: usize, axis: usize, address: usize, own: v128, proposed: v128): v128 {
  const ahead = gainFrom(address + load<i32>(pass + 8 * axis, NEIGHBOURS), own, proposed);
  return i8x16.add(ahead, gainFrom(address + load<i32>(pass + 8 * axis, NEIGHBOURS + 4), own, proposed));
}

/** @inline */
function digitsOf(digits: usize, index: v128, own: v128, proposed: v128): v128 {
  const plain = i8x16.swizzle(v128.load(digits), index);
  if (!hasField) return plain;
  const zero = i8x16.splat(0);
  const leaving = v128.bitselect(i8x16.swizzle(v128.load(digits, 16), index), plain, i8x16.eq(own, zero));
  return v128.bitselect(i8x16.swizzle(v128.load(digits, 32), index), leaving, i8x16.eq(proposed, zero));
}

/** Returns the end of what it wrote from `output` on. @inline */
function runPass(pass: usize, cells: usize, table: usize, output: usize, axes: i32): usize {
  const masks = load<usize>(pass, MASKS);
  const end = load<usize>(pass, END_OF_STEPS);
  let gains = i32x4.splat(0);
  let written = output;
  for (let step = load<usize>(pass, FIRST_STEP); step < end; step += 4) {
    const random = takeRandom(32);
    const address = cells + load<usize>(step);
    const own = v128.load(address);
    const proposed = propose(own, v128.load(random));
    let gain = gainAlong(pass, 0, address, own, proposed);
    if (axes > 1) gain = i8x16.add(gain, gainAlong(pass, 1, address, own, proposed));
    if (axes > 2) gain = i8x16.add(gain, gainAlong(pass, 2, address, own, proposed));

    const index = i8x16.add(gain, v128.load(NO_GAIN));
    const active = v128.load(masks + load<usize>(step));
    const first = digitsOf(table, index, own, proposed);
    let accepted = v128.and(active, i8x16.lt_s(v128.load(random, 16), first));
    let tied = v128.and(active, i8x16.eq(v128.load(random, 16), first));
    for (
      let digits = table + DIGIT_BYTES;
      v128.any_true(tied) && digits < table + TABLE_BYTES;
      digits += DIGIT_BYTES
    ) {
      const drawn = v128.load(takeRandom(16));
      const next = digitsOf(digits, index, own, proposed);
      accepted = v128.or(accepted, v128.and(tied, i8x16.lt_s(drawn, next)));
      tied = v128.and(tied, i8x16.eq(drawn, next));
    }

    const result = v128.bitselect(proposed, own, accepted);
    v128.store(address, result);
    v128.store(written, v128.or(result, v128.not(active)));
    written += 16;
    gains = i32x4.add(
      gains,
      i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_s(v128.and(gain, accepted))),
    );
  }
  const firstHalf = i32x4.extract_lane(gains, 0) + i32x4.extract_lane(gains, 1);
  store<i32>(
    results,
    load<i32>(results) + firstHalf + i32x4.extract_lane(gains, 2) + i32x4.extract_lane(gains, 3),
  );
  return written;
}

function runPassInLine(pass: usize, cells: usize, table: usize, output: usize): usize {
  return runPass(pass, cells, table, output, 1);
}

function runPassInPlane(pass: usize, cells: usize, table: usize, output: usize): usize {
  return runPass(pass, cells, table, output, 2);
}

function runPassInSpace(pass: usize, cells: usize, table: usize, output: usize): usize {
  return runPass(pass, cells, table, output, 3);
}

export function sweep(cells: usize, table: usize): void {
  store<i32>(results, 0);
  let written = updated;
  for (let pass = passes; pass < endOfPasses; pass += PASS_BYTES) {
    if (dimensions === 1) written = runPassInLine(pass, cells, table, written);
    else if (dimensions === 2) written = runPassInPlane(pass, cells, table, written);
    else written = runPassInSpace(pass, cells, table, written);
    copyToHalo(pass, cells);
  }
  countColours(updated, written, sites, colours, results + 4);
}
