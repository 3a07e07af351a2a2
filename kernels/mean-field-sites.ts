// Updates of one chain of a mean-field model, whose state is the count of each colour or spin value.
// A sweep lays the counts out as sites. Their order is of no account, since each update picks a site at random.
import { isPossible, isSure, settle } from "./shared/brackets";
import { BIN, drawProposals, PROPOSAL_BYTES, proposedColour, STRETCH } from "./shared/proposals";
import { below, takeRandom } from "./shared/random-pool";

export { EDGES } from "./shared/brackets";
export { seed } from "./shared/random-pool";

/** Four for the site, and eight for a uniform number. */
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
 * Makes one update, unless its bin leaves it open and `settles` is false. Returns whether it did.
 *
 * For Potts, a move's log ratio is `slope` times one more than its lead, n[to] − n[from], and `table` has the least lead, an
 * i32, for each edge of the bins. For spins, colours 0, 1 and 2 are up, down and zero, and entry 4 × from + to has two
 * f64: the log ratio at a total spin of zero, and its rise for each unit of total spin. @inline */
function update(
  proposal: usize,
  firstSite: usize,
  table: usize,
  slope: f64,
  areSpins: bool,
  settles: bool,
): bool {
  const site = firstSite + 2 * load<u32>(proposal);
  const own: u32 = load<u16>(site);
  const proposed = proposedColour(proposal, own);
  const bin: u32 = load<u16>(proposal, BIN);
  const ownCount = countOf(own);
  const proposedCount = countOf(proposed);
  const lead = proposedCount - ownCount;
  const move = table + 16 * (4 * own + proposed);
  const logRatio = areSpins
    ? load<f64>(move) + load<f64>(move, 8) * f64(countOf(0) - countOf(1))
    : slope * f64(lead + 1);

  let moved = areSpins ? isSure(logRatio, bin) : i32(lead >= load<i32>(table + 4 * bin, 4));
  const isOpen = moved !== (areSpins ? isPossible(logRatio, bin) : i32(lead >= load<i32>(table + 4 * bin)));
  if (settles) moved = i32(settle(logRatio, bin));
  else if (isOpen) return false;
  setCount(own, ownCount - moved);
  setCount(proposed, proposedCount + moved);
  store<u16>(site, own ^ ((own ^ proposed) & -moved));
  return true;
}

/** The innermost loop makes no call, so that its values stay in registers. @inline */
function propose(updates: u32, table: usize, slope: f64, areSpins: bool): void {
  layOutSites();
  const firstSite = siteColours;
  for (let done: u32 = 0; done < updates; done += STRETCH) {
    let next = drawProposals(siteCount, colourCount - 1);
    for (
      const end = next + PROPOSAL_BYTES * min(STRETCH, updates - done);
      next < end;
      next += PROPOSAL_BYTES
    ) {
      for (; next < end; next += PROPOSAL_BYTES)
        if (!update(next, firstSite, table, slope, areSpins, false)) break;
      if (next < end) update(next, firstSite, table, slope, areSpins, true);
    }
  }
}

export function proposeColours(updates: u32, leastLeads: usize, slope: f64): void {
  propose(updates, leastLeads, slope, false);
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
