// Metropolis updates of eight independent chains on colour counts: two quads, one chain to a lane.
// A move is known by its lead, n[to] − n[from]: it adds 2 (lead + 1) to the sum of squared counts.
// Its acceptance probability is read from a table: by lead, or by band and the number of bands crossed.
import { GENERATOR_BYTES, nextBits, nextUniform, seedGenerators } from "./shared/random";

// Byte offsets in a quad, which holds one vector of each.
const TABLE_ENTRY: usize = 0; // the entry for a lead of 0, or for staying in the current band
const TALLY_SHIFT: usize = 16; // from a table entry to its count in the tally
const BAND_POSITION: usize = 32; // f32: the distance from the middle of the band
const COUNTS: usize = 48;

/** A table entry holds so many leading bits of a probability; the rest lies in the fractions. */
const DIGIT_BITS: i32 = 11;
const HALF_WORD: i32 = 65536;
const SHORT_LIMIT: i32 = 32768;

const GENERATORS: usize = memory.data(4 * i32(GENERATOR_BYTES), 16);
const SCRATCH: usize = memory.data(32, 16);

// Vectors read from memory: V8 would rebuild a literal on every use.
const CONSTANTS: usize = memory.data(12 * 16, 16);
const ONE: usize = CONSTANTS;
const SITE_MASK: usize = CONSTANTS + 16;
const COLOURS: usize = CONSTANTS + 32;
const WORDS_PER_SITE: usize = CONSTANTS + 48;
const LAST_SITE_WORD: usize = CONSTANTS + 64;
const UNEVEN_SHIFTS: usize = CONSTANTS + 80;
const LOW_HALF: usize = CONSTANTS + 96;
const SHIFT_PER_LEAD: usize = CONSTANTS + 112;
const BAND_WIDTH: usize = CONSTANTS + 128;
const PER_BAND_WIDTH: usize = CONSTANTS + 144;
const ROUNDER: usize = CONSTANTS + 160;

let sites: i32 = 0;
let colours: i32 = 0;
let takesShortPath = false;
let tables: usize = 0;
let fractions: usize = 0;

export function configure(siteCount: i32, colourCount: i32, tablesAt: usize, fractionsAt: usize): void {
  sites = siteCount;
  colours = colourCount;
  tables = tablesAt;
  fractions = fractionsAt;
  takesShortPath = colours === 3 && sites < SHORT_LIMIT;
  const siteBits = takesShortPath ? min(31 - DIGIT_BITS, 45 - clz(sites)) : 30; // keeps words per site short too
  const wordsPerSite = (1 << siteBits) / sites;
  const bandWidth = f32(colours - 1) * f32(sites);
  v128.store(ONE, i32x4.splat(1));
  v128.store(SITE_MASK, i32x4.splat((1 << siteBits) - 1));
  v128.store(COLOURS, i32x4.splat(colours));
  v128.store(WORDS_PER_SITE, i32x4.splat(wordsPerSite));
  v128.store(LAST_SITE_WORD, i32x4.splat(wordsPerSite * sites - 1));
  v128.store(UNEVEN_SHIFTS, i32x4.splat(HALF_WORD % (colours - 1)));
  v128.store(LOW_HALF, i32x4.splat(HALF_WORD - 1));
  v128.store(SHIFT_PER_LEAD, f32x4.splat(2 * f32(colours)));
  v128.store(BAND_WIDTH, f32x4.splat(bandWidth));
  v128.store(PER_BAND_WIDTH, f32x4.splat(1 / bandWidth));
  v128.store(ROUNDER, f32x4.splat(12582912)); // 1.5 × 2^23: adding it leaves the nearest integer in the low bits
}

/** Settles lanes whose random digit equals the probability's first digit, by the digits that follow. */
function breakTies(entry: v128, tied: v128, generator: usize): v128 {
  v128.store(SCRATCH, entry);
  v128.store(SCRATCH, tied, 16);
  for (let lane = SCRATCH; lane < SCRATCH + 16; lane += 4) {
    const fraction = load<f64>(fractions + 2 * (load<usize>(lane) - tables));
    if (nextUniform(generator) >= fraction) store<i32>(lane, 0, 16);
  }
  return v128.load(SCRATCH, 16);
}

/** @inline */
function increment(address: usize): void {
  store<i32>(address, load<i32>(address) + 1);
}

/** The mask of lanes that accept their move. @inline */
function decide(quad: usize, lead: v128, bits: v128, generator: usize, banded: bool, tallied: bool): v128 {
  const home = v128.load(quad, TABLE_ENTRY);
  let offset = lead;
  let position = lead;
  let rounded = lead;
  if (banded) {
    const shift = f32x4.mul(
      f32x4.convert_i32x4_s(i32x4.add(lead, v128.load(ONE))),
      v128.load(SHIFT_PER_LEAD),
    );
    position = f32x4.add(v128.load(quad, BAND_POSITION), shift);
    rounded = f32x4.add(f32x4.mul(position, v128.load(PER_BAND_WIDTH)), v128.load(ROUNDER));
    offset = i32x4.sub(rounded, v128.load(ROUNDER));
  }
  const entry = i32x4.add(home, i32x4.shl(offset, 2));

  let threshold = v128.load32_zero(i32x4.extract_lane(entry, 0));
  threshold = v128.load32_lane(i32x4.extract_lane(entry, 1), threshold, 1);
  threshold = v128.load32_lane(i32x4.extract_lane(entry, 2), threshold, 2);
  threshold = v128.load32_lane(i32x4.extract_lane(entry, 3), threshold, 3);
  const digit = i32x4.shr_u(bits, 32 - DIGIT_BITS);
  let accepted = i32x4.gt_s(threshold, digit);
  const tied = i32x4.eq(threshold, digit);
  if (v128.any_true(tied)) accepted = v128.or(accepted, breakTies(entry, tied, generator));

  if (tallied) {
    const count = i32x4.add(entry, v128.load(quad, TALLY_SHIFT));
    increment(i32x4.extract_lane(count, 0));
    increment(i32x4.extract_lane(count, 1));
    increment(i32x4.extract_lane(count, 2));
    increment(i32x4.extract_lane(count, 3));
  }
  if (banded) {
    const crossed = f32x4.mul(f32x4.sub(rounded, v128.load(ROUNDER)), v128.load(BAND_WIDTH));
    const moved = v128.bitselect(f32x4.sub(position, crossed), v128.load(quad, BAND_POSITION), accepted);
    const rowBytes = i32x4.add(i32x4.shl(offset, 5), i32x4.shl(offset, 2)); // nine entries to a row
    v128.store(quad, moved, BAND_POSITION);
    v128.store(quad, i32x4.add(home, v128.and(rowBytes, accepted)), TABLE_ENTRY);
  }
  return accepted;
}

/** Random bits of which those under the site mask fall evenly on the sites. @inline */
function evenSiteBits(generator: usize): v128 {
  let bits: v128;
  do bits = nextBits(generator);
  while (v128.any_true(i32x4.gt_s(v128.and(bits, v128.load(SITE_MASK)), v128.load(LAST_SITE_WORD))));
  return bits;
}

/** A product of a signed 16-bit number and one below 2^15, which is twice as quick as a full one. @inline */
function shortProduct(signed: v128, small: v128): v128 {
  return i32x4.dot_i16x8_s(signed, small);
}

/** One word serves an update: a digit on top, then a bit for the direction, then the site. @inline */
function updateThreeColours(quad: usize, generator: usize, banded: bool, tallied: bool): void {
  const bits = evenSiteBits(generator);
  const site = v128.and(bits, v128.load(SITE_MASK));
  const forward = i32x4.shr_s(i32x4.shl(bits, DIGIT_BITS), 31);
  const first = v128.load(quad, COUNTS);
  const middle = v128.load(quad, COUNTS + 16);
  const last = v128.load(quad, COUNTS + 32);

  // Sites are numbered from both ends, so that neither test waits for a sum.
  const wordsPerSite = v128.load(WORDS_PER_SITE);
  const fromFirst = i32x4.gt_s(shortProduct(first, wordsPerSite), site);
  const fromLast = i32x4.gt_s(shortProduct(last, wordsPerSite), i32x4.sub(v128.load(LAST_SITE_WORD), site));
  const toFirst = v128.andnot(v128.xor(fromLast, v128.not(forward)), fromFirst);
  const toLast = v128.andnot(v128.xor(fromFirst, forward), fromLast);

  // A mask is −1, so these are +1 for the colour that gains and −1 for the one that loses.
  const firstChange = i32x4.sub(fromFirst, toFirst);
  const lastChange = i32x4.sub(fromLast, toLast);
  const middleLoss = i32x4.add(firstChange, lastChange);
  const outerLead = i32x4.add(shortProduct(firstChange, first), shortProduct(lastChange, last));
  const lead = i32x4.sub(outerLead, shortProduct(middleLoss, middle));

  const accepted = decide(quad, lead, bits, generator, banded, tallied);
  v128.store(quad, i32x4.add(first, v128.and(firstChange, accepted)), COUNTS);
  v128.store(quad, i32x4.sub(middle, v128.and(middleLoss, accepted)), COUNTS + 16);
  v128.store(quad, i32x4.add(last, v128.and(lastChange, accepted)), COUNTS + 32);
}

/** @inline */
function updateAnyColours(quad: usize, generator: usize, banded: bool, tallied: bool): void {
  const one = v128.load(ONE);
  const colourCount = v128.load(COLOURS);
  const site = v128.and(evenSiteBits(generator), v128.load(SITE_MASK));
  let bits: v128;
  let scaled: v128;
  do {
    bits = nextBits(generator + GENERATOR_BYTES);
    scaled = i32x4.mul(v128.and(bits, v128.load(LOW_HALF)), i32x4.sub(colourCount, one));
  } while (v128.any_true(i32x4.lt_s(v128.and(scaled, v128.load(LOW_HALF)), v128.load(UNEVEN_SHIFTS))));

  const start = quad + COUNTS;
  const end = start + 16 * colours;
  let from = colourCount;
  let passed = i32x4.splat(0);
  for (let count = start; count < end; count += 16) {
    passed = i32x4.add(passed, i32x4.mul(v128.load(count), v128.load(WORDS_PER_SITE)));
    from = i32x4.add(from, i32x4.gt_s(passed, site));
  }
  const shifted = i32x4.add(from, i32x4.add(i32x4.shr_u(scaled, 16), one));
  const to = i32x4.min_u(shifted, i32x4.sub(shifted, colourCount));

  let lead = i32x4.splat(0);
  let colour = i32x4.splat(0);
  for (let count = start; count < end; count += 16) {
    const change = i32x4.sub(i32x4.eq(from, colour), i32x4.eq(to, colour));
    lead = i32x4.add(lead, i32x4.mul(change, v128.load(count)));
    colour = i32x4.add(colour, one);
  }

  const accepted = decide(quad, lead, bits, generator, banded, tallied);
  colour = i32x4.splat(0);
  for (let count = start; count < end; count += 16) {
    const change = i32x4.sub(i32x4.eq(from, colour), i32x4.eq(to, colour));
    v128.store(count, i32x4.add(v128.load(count), v128.and(change, accepted)));
    colour = i32x4.add(colour, one);
  }
}

/** @inline */
function sweepQuads(firstQuad: usize, secondQuad: usize, banded: bool, tallied: bool): void {
  const otherGenerators = GENERATORS + 2 * GENERATOR_BYTES;
  if (takesShortPath) {
    for (let left = sites; left > 0; left--) {
      updateThreeColours(firstQuad, GENERATORS, banded, tallied);
      updateThreeColours(secondQuad, otherGenerators, banded, tallied);
    }
  } else {
    for (let left = sites; left > 0; left--) {
      updateAnyColours(firstQuad, GENERATORS, banded, tallied);
      updateAnyColours(secondQuad, otherGenerators, banded, tallied);
    }
  }
}

export function seed(first: u32, second: u32, third: u32, fourth: u32): void {
  seedGenerators(GENERATORS, 4, first, second, third, fourth);
}

export function sweepByLead(firstQuad: usize, secondQuad: usize): void {
  sweepQuads(firstQuad, secondQuad, false, false);
}

export function sweepByBand(firstQuad: usize, secondQuad: usize): void {
  sweepQuads(firstQuad, secondQuad, true, false);
}

export function sweepAndTally(firstQuad: usize, secondQuad: usize): void {
  sweepQuads(firstQuad, secondQuad, true, true);
}
