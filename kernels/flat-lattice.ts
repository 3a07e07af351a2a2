// Metropolis updates at random sites of a periodic ferromagnetic lattice, under a weight on bands of energy.
// The energy is a whole number, the level, so an update needs no cache and no branch that is hard to predict.
import { accepts } from "./shared/brackets";
import { below, takeRandom } from "./shared/random-pool";

export { EDGES } from "./shared/brackets";
export { seed } from "./shared/random-pool";

/** Updates that take their random bytes together: four for the site, four for the colour and two for the bin. */
const STRETCH: u32 = 128;
const UPDATE_BYTES: u32 = 10;
const MOST_COLOURS: i32 = 32;
/** By a site's own colour, the proposed one and a neighbour's: an i8, the like bonds that the move would add. */
const GAINS: usize = memory.data(MOST_COLOURS * MOST_COLOURS * MOST_COLOURS, 16);
/** An i32 for each colour. */
export const COUNTS: usize = memory.data(4 * MOST_COLOURS, 16);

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

/** @inline */
function addToCount(colour: u32, change: i32): void {
  store<i32>(4 * colour, load<i32>(4 * colour, COUNTS) + change, COUNTS);
}

/** @inline */
function run(state: usize, firstLevel: i32, updates: u32, logWeights: usize, axes: u32): i32 {
  const sites = siteCount;
  const alternatives = colourCount - 1;
  let level = firstLevel;
  for (let done: u32 = 0; done < updates; done += STRETCH) {
    const bytes = UPDATE_BYTES * min(STRETCH, updates - done);
    for (let random = takeRandom(bytes), end = random + bytes; random < end; random += UPDATE_BYTES) {
      const site = below(load<u32>(random), sites);
      const own: u32 = load<u8>(state + site);
      const alternative = below(load<u32>(random, 4), alternatives);
      const proposed = alternative + u32(alternative >= own);
      const gains = gainsOf(own, proposed);
      const neighbours = neighbourLists + 8 * axes * site;
      let gain = gainOnPair(state, neighbours, gains) + gainOnPair(state, neighbours + 8, gains);
      if (axes === 3) gain += gainOnPair(state, neighbours + 16, gains);

      const band = level >> bandShift;
      const target = (level + gain) >> bandShift;
      if (tallyCounts !== 0) {
        const count = tallyCounts + 8 * (2 * bandReach * band + bandReach + target);
        store<f64>(count, load<f64>(count) + 1);
      }
      const logRatio = load<f64>(logWeights + 8 * target) - load<f64>(logWeights + 8 * band);
      const moved = i32(accepts(logRatio, load<u16>(random, 8)));
      level += gain & -moved;
      store<u8>(state + site, own ^ ((own ^ proposed) & -moved));
      addToCount(own, -moved);
      addToCount(proposed, moved);
    }
  }
  return level;
}

function runInPlane(state: usize, level: i32, updates: u32, logWeights: usize): i32 {
  return run(state, level, updates, logWeights, 2);
}

function runInSpace(state: usize, level: i32, updates: u32, logWeights: usize): i32 {
  return run(state, level, updates, logWeights, 3);
}

/** Returns the new level. `logWeights` has an f64 for each band. */
export function update(state: usize, level: i32, updates: u32, logWeights: usize): i32 {
  return axisCount === 2
    ? runInPlane(state, level, updates, logWeights)
    : runInSpace(state, level, updates, logWeights);
}
