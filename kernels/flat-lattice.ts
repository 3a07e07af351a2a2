// Metropolis updates at random sites of a periodic ferromagnetic lattice, under a weight on bands of energy.
// The energy is a whole number, the level, so an update needs no cache and no branch that is hard to predict.
import { isPossible, isSure, settle } from "./shared/brackets";
import { countColours } from "./shared/colour-counts";
import { BIN, drawProposals, PROPOSAL_BYTES, proposedColour, STRETCH } from "./shared/proposals";

export { EDGES } from "./shared/brackets";
export { seed } from "./shared/random-pool";

const MOST_COLOURS: i32 = 32;
/** By a site's own colour, the proposed one and a neighbour's: an i8, the like bonds that the move would add. */
const GAINS: usize = memory.data(MOST_COLOURS * MOST_COLOURS * MOST_COLOURS, 16);
/** An i32 for each colour, after a sweep. */
export const COUNTS: usize = memory.data(4 * (MOST_COLOURS + 1), 16);
/** Stands for the level when an update is left open. */
const OPEN: i32 = -1;

let siteCount: u32 = 0;
let colourCount: u32 = 0;
let axisCount: u32 = 0;
let neighbourLists: usize = 0;
/** A level's band is the level shifted down by so many bits. */
let bandShift: i32 = 0;
let bandReach: i32 = 0;
/** The f64 counts of proposals, or 0 if none are wanted. */
let tallyCounts: usize = 0;

/** @inline */
function gainsOf(own: u32, proposed: u32): usize {
  return GAINS + MOST_COLOURS * (MOST_COLOURS * own + proposed);
}

export function configure(sites: u32, colours: u32, axes: u32, neighbours: usize): void {
  siteCount = sites;
  colourCount = colours;
  axisCount = axes;
  neighbourLists = neighbours;
  for (let own: u32 = 0; own < colours; own++) {
    for (let proposed: u32 = 0; proposed < colours; proposed++) {
      store<i8>(gainsOf(own, proposed) + own, -1);
      store<i8>(gainsOf(own, proposed) + proposed, 1);
    }
  }
}

export function configureBands(shift: i32, reach: i32, tally: usize): void {
  bandShift = shift;
  bandReach = reach;
  tallyCounts = tally;
}

/** The gain on the bonds to two neighbours. @inline */
function gainOnPair(state: usize, pair: usize, gains: usize): i32 {
  const first: i32 = load<i8>(gains + load<u8>(state + load<u32>(pair)));
  return first + load<i8>(gains + load<u8>(state + load<u32>(pair, 4)));
}

/** Makes one update and returns the level, unless its bin leaves it open and `settles` is false. @inline */
function step(proposal: usize, state: usize, level: i32, logWeights: usize, axes: u32, settles: bool): i32 {
  const site = load<u32>(proposal);
  const own: u32 = load<u8>(state + site);
  const proposed = proposedColour(proposal, own);
  const gains = gainsOf(own, proposed);
  const neighbours = neighbourLists + 8 * axes * site;
  let gain = gainOnPair(state, neighbours, gains) + gainOnPair(state, neighbours + 8, gains);
  if (axes === 3) gain += gainOnPair(state, neighbours + 16, gains);

  const band = level >> bandShift;
  const target = (level + gain) >> bandShift;
  const logRatio = load<f64>(logWeights + 8 * target) - load<f64>(logWeights + 8 * band);
  const bin: u32 = load<u16>(proposal, BIN);
  let moved = isSure(logRatio, bin);
  if (settles) moved = i32(settle(logRatio, bin));
  else if (moved !== isPossible(logRatio, bin)) return OPEN;

  if (tallyCounts !== 0) {
    const count = tallyCounts + 8 * (2 * bandReach * band + bandReach + target);
    store<f64>(count, load<f64>(count) + 1);
  }
  store<u8>(state + site, own ^ ((own ^ proposed) & -moved));
  return level + (gain & -moved);
}

/** The innermost loop makes no call, so that its values stay in registers. @inline */
function run(state: usize, firstLevel: i32, updates: u32, logWeights: usize, axes: u32): i32 {
  let level = firstLevel;
  for (let done: u32 = 0; done < updates; done += STRETCH) {
    let next = drawProposals(siteCount, colourCount - 1);
    for (
      const end = next + PROPOSAL_BYTES * min(STRETCH, updates - done);
      next < end;
      next += PROPOSAL_BYTES
    ) {
      for (; next < end; next += PROPOSAL_BYTES) {
        const reached = step(next, state, level, logWeights, axes, false);
        if (reached === OPEN) break;
        level = reached;
      }
      if (next < end) level = step(next, state, level, logWeights, axes, true);
    }
  }
  countColours(state, state + siteCount, siteCount, colourCount, COUNTS);
  return level;
}

function runInPlane(state: usize, level: i32, updates: u32, logWeights: usize): i32 {
  return run(state, level, updates, logWeights, 2);
}

function runInSpace(state: usize, level: i32, updates: u32, logWeights: usize): i32 {
  return run(state, level, updates, logWeights, 3);
}

/** Returns the new level. `logWeights` has an f64 for each band, and 16 bytes of 255 follow the state. */
export function update(state: usize, level: i32, updates: u32, logWeights: usize): i32 {
  return axisCount === 2
    ? runInPlane(state, level, updates, logWeights)
    : runInSpace(state, level, updates, logWeights);
}
