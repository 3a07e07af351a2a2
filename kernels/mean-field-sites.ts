// Updates of one chain of a mean-field model, whose state is the count of each colour or spin value.
// A sweep lays the counts out as sites. Their order is of no account, since each update picks a site at random.
import { accepts, BINS, settle } from "./shared/brackets";
import { below, takeRandom } from "./shared/random-pool";

export { EDGES } from "./shared/brackets";
export { seed } from "./shared/random-pool";

/** Updates that take their random bytes together. */
const STRETCH: u32 = 128;
/** Four for the site; then four for the colour and two for the bin, or eight for a uniform number. */
const PROPOSAL_BYTES: u32 = 10;
const REDRAW_BYTES: u32 = 12;
const MOST_COLOURS: i32 = 1000;

/** An i32 for each colour. */
export const COUNTS: usize = memory.data(4 * MOST_COLOURS, 16);
const CUMULATIVE: usize = memory.data(8 * MOST_COLOURS, 16);

let siteCount: u32 = 0;
let colourCount: u32 = 0;
let siteColours: usize = 0;

/** `coloursAt` has room for a u16 for each site, and for one vector more. */
export function configure(sites: u32, colours: u32, coloursAt: usize): void {
  siteCount = sites;
  colourCount = colours;
  siteColours = coloursAt;
}

/** @inline */
function countOf(colour: u32): i32 {
  return load<i32>(4 * colour, COUNTS);
}

/** @inline */
function setCount(colour: u32, count: i32): void {
  store<i32>(4 * colour, count, COUNTS);
}

function layOutSites(): void {
  let end = siteColours;
  for (let colour: u32 = 0; colour < colourCount; colour++) {
    const start = end;
    end += 2 * countOf(colour);
    for (let site = start; site < end; site += 16) v128.store(site, i16x8.splat(i16(colour)));
  }
}

/**
 * A Potts move's log ratio is `slope` times its gain, n[to] − n[from] + 1. `leastGains` has an i32 for each edge
 * of the bins, so that no update waits for a table entry that depends on the update before. @inline */
function acceptsColour(own: u32, proposed: u32, random: u32, leastGains: usize, slope: f64): i32 {
  const bin = random & (BINS - 1);
  const gain = countOf(proposed) - countOf(own) + 1;
  let isAccepted = i32(gain >= load<i32>(leastGains + 4 * bin, 4));
  if (isAccepted !== i32(gain >= load<i32>(leastGains + 4 * bin)))
    isAccepted = i32(settle(slope * f64(gain), bin));
  return isAccepted;
}

/**
 * Colours 0, 1 and 2 are spins up, down and zero. Entry 4 × from + to of `moves` has two f64: the log ratio at a
 * total spin of zero, and its rise for each unit of total spin. @inline */
function acceptsSpin(own: u32, proposed: u32, random: u32, moves: usize): i32 {
  const move = moves + 16 * (4 * own + proposed);
  return accepts(load<f64>(move) + load<f64>(move, 8) * f64(countOf(0) - countOf(1)), random);
}

/** @inline */
function propose(updates: u32, table: usize, slope: f64, areSpins: bool): void {
  layOutSites();
  const sites = siteCount;
  const alternatives = colourCount - 1;
  const firstSite = siteColours;
  for (let done: u32 = 0; done < updates; done += STRETCH) {
    const bytes = PROPOSAL_BYTES * min(STRETCH, updates - done);
    for (let random = takeRandom(bytes), end = random + bytes; random < end; random += PROPOSAL_BYTES) {
      const site = firstSite + 2 * below(load<u32>(random), sites);
      const own: u32 = load<u16>(site);
      const alternative = below(load<u32>(random, 4), alternatives);
      const proposed = alternative + u32(alternative >= own);
      const bin: u32 = load<u16>(random, 8);
      const moved = areSpins
        ? acceptsSpin(own, proposed, bin, table)
        : acceptsColour(own, proposed, bin, table, slope);
      setCount(own, countOf(own) - moved);
      setCount(proposed, countOf(proposed) + moved);
      store<u16>(site, own ^ ((own ^ proposed) & -moved));
    }
  }
}

export function proposeColours(updates: u32, leastGains: usize, slope: f64): void {
  propose(updates, leastGains, slope, false);
}

export function proposeSpins(updates: u32, moves: usize): void {
  propose(updates, moves, 0, true);
}

/** Glauber's rule for Potts. `pulls` has an f64 for each count: the weight of a colour that so many others have. */
export function redrawColours(updates: u32, pulls: usize): void {
  layOutSites();
  const sites = siteCount;
  const colours = colourCount;
  for (let left = updates; left > 0; left--) {
    const random = takeRandom(REDRAW_BYTES);
    const uniform = f64(i64(load<u64>(random, 4) >> 11)) / 9007199254740992.0;
    const site = siteColours + 2 * below(load<u32>(random), sites);
    const own: u32 = load<u16>(site);
    setCount(own, countOf(own) - 1);
    let total: f64 = 0;
    for (let colour: u32 = 0; colour < colours; colour++) {
      total += load<f64>(pulls + 8 * countOf(colour));
      store<f64>(8 * colour, total, CUMULATIVE);
    }
    let chosen: u32 = 0;
    for (let colour: u32 = 0; colour < colours - 1; colour++)
      chosen += u32(load<f64>(8 * colour, CUMULATIVE) <= uniform * total);
    setCount(chosen, countOf(chosen) + 1);
    store<u16>(site, chosen);
  }
}
