// Updates of one replica on any graph, a site at a time. A state lies in memory as in src/models/spins/spins.ts.
// Each site caches the pull of each colour, the strength of its bonds to that colour, so a rejection is cheap.
// With two colours it keeps only the difference: the pull of 0 less that of 1.
import { accepts } from "./shared/brackets";
import { below, takeRandom } from "./shared/random-pool";

export { EDGES } from "./shared/brackets";
export { seed } from "./shared/random-pool";

/** For a weight that has no table. */
declare function logRatioOf(energy: f64, change: f64): f64;

const SIGN_OF_COLOUR: usize = memory.data<f64>([1, -1]);
export const LONGEST_STRETCH: i32 = 256;
/** The moves accepted in a stretch: the site, its new colour, and the energy change. */
const MOVES: usize = memory.data(16 * LONGEST_STRETCH, 16);
/** Marks a site that has joined a cluster and has yet to be recoloured. */
const JOINED: u32 = 255;

let sites: u32 = 0;
let colours: u32 = 0;
let rowStarts: usize = 0;
let neighbours: usize = 0;
let strengths: usize = 0;

let top: f64 = 0;
let perWidth: f64 = 0;
let lastBand: i32 = 0;
let reach: i32 = 0;
/** The f64 counts of proposals, or 0 if none are wanted. */
let tally: usize = 0;

export function configure(
  siteCount: u32,
  colourCount: u32,
  startsAt: usize,
  neighboursAt: usize,
  strengthsAt: usize,
): void {
  sites = siteCount;
  colours = colourCount;
  rowStarts = startsAt;
  neighbours = neighboursAt;
  strengths = strengthsAt;
}

export function configureBands(
  topEdge: f64,
  bandsPerEnergy: f64,
  count: i32,
  bandReach: i32,
  tallyAt: usize,
): void {
  top = topEdge;
  perWidth = bandsPerEnergy;
  lastBand = count - 1;
  reach = bandReach;
  tally = tallyAt;
}

/** @inline */
function signOf(colour: u32): f64 {
  return load<f64>(8 * colour, SIGN_OF_COLOUR);
}

/** @inline */
function addTo(address: usize, amount: f64): void {
  store<f64>(address, load<f64>(address) + amount);
}

export function computePulls(state: usize, pulls: usize): void {
  memory.fill(pulls, 0, 8 * sites * (colours === 2 ? 1 : colours));
  for (let site: u32 = 0; site < sites; site++) {
    const row = rowStarts + 4 * site;
    for (let entry = load<u32>(row), end = load<u32>(row, 4); entry < end; entry++) {
      const colour: u32 = load<u8>(state + load<u32>(neighbours + 4 * entry));
      const strength = load<f64>(strengths + 8 * entry);
      if (colours === 2) addTo(pulls + 8 * site, signOf(colour) * strength);
      else addTo(pulls + 8 * (colours * site + colour), strength);
    }
  }
}

/** @inline */
function otherColour(own: u32, word: u32): u32 {
  const alternative = below(word, colours - 1);
  return alternative + u32(alternative >= own);
}

/** @inline */
function changeOf(pulls: usize, site: u32, own: u32, proposed: u32, isBinary: bool): f64 {
  if (isBinary) return signOf(own) * load<f64>(pulls + 8 * site);
  const row = pulls + 8 * colours * site;
  return load<f64>(row + 8 * own) - load<f64>(row + 8 * proposed);
}

/** @inline */
function moveCounts(state: usize, own: u32, proposed: u32, moved: u32): void {
  const counts = state + sites + 9;
  store<u32>(counts + 4 * own, load<u32>(counts + 4 * own) - moved);
  store<u32>(counts + 4 * proposed, load<u32>(counts + 4 * proposed) + moved);
}

/** @inline */
function recolour(state: usize, pulls: usize, site: u32, own: u32, proposed: u32, isBinary: bool): void {
  store<u8>(state + site, proposed);
  moveCounts(state, own, proposed, 1);
  const row = rowStarts + 4 * site;
  const neighbourList = neighbours;
  const strengthList = strengths;
  const turn = isBinary ? 2 * signOf(proposed) : 0;
  for (let entry = load<u32>(row), end = load<u32>(row, 4); entry < end; entry++) {
    const neighbour = load<u32>(neighbourList + 4 * entry);
    const strength = load<f64>(strengthList + 8 * entry);
    if (isBinary) {
      addTo(pulls + 8 * neighbour, turn * strength);
    } else {
      const pullsThere = pulls + 8 * colours * neighbour;
      addTo(pullsThere + 8 * own, -strength);
      addTo(pullsThere + 8 * proposed, strength);
    }
  }
}

/** An update's random bytes: two for the bin, then four for the colour if there is a choice. @inline */
function bytesPerUpdate(isBinary: bool): u32 {
  return isBinary ? 2 : 6;
}

/** No two sites of a stretch are neighbours, so all are decided before any is moved, and no decision branches. @inline */
function inOrder(state: usize, pulls: usize, order: usize, end: usize, slope: f64, isBinary: bool): void {
  let energy = load<f64>(state + sites, 1);
  for (let next = order; next < end; ) {
    const length = load<u32>(next);
    const last = next + 4 * length;
    let random = takeRandom(length * bytesPerUpdate(isBinary));
    let endOfMoves = MOVES;
    for (next += 4; next <= last; next += 4, random += bytesPerUpdate(isBinary)) {
      const site = load<u32>(next);
      const own: u32 = load<u8>(state + site);
      const proposed = isBinary ? own ^ 1 : otherColour(own, load<u32>(random, 2));
      const change = changeOf(pulls, site, own, proposed, isBinary);
      store<u32>(endOfMoves, site);
      store<u32>(endOfMoves, proposed, 4);
      store<f64>(endOfMoves, change, 8);
      endOfMoves += 16 * accepts(slope * change, load<u16>(random));
    }
    for (let move = MOVES; move < endOfMoves; move += 16) {
      const site = load<u32>(move);
      energy += load<f64>(move, 8);
      recolour(state, pulls, site, load<u8>(state + site), load<u32>(move, 4), isBinary);
    }
  }
  store<f64>(state + sites, energy, 1);
}

/** `order` lists stretches of sites, each after its length. `slope` is the log ratio of a unit of energy. */
export function flipInOrder(state: usize, pulls: usize, order: usize, endOfOrder: usize, slope: f64): void {
  inOrder(state, pulls, order, endOfOrder, slope, true);
}

export function recolourInOrder(
  state: usize,
  pulls: usize,
  order: usize,
  endOfOrder: usize,
  slope: f64,
): void {
  inOrder(state, pulls, order, endOfOrder, slope, false);
}

/** @inline */
function bandOf(energy: f64): i32 {
  const band = i32((top - energy) * perWidth);
  return band > lastBand ? lastBand : band;
}

/** @inline */
function atRandom(state: usize, pulls: usize, updates: u32, logWeights: usize, isBinary: bool): void {
  let energy = load<f64>(state + sites, 1);
  let band = bandOf(energy);
  for (let left = updates; left > 0; left--) {
    const random = takeRandom(4 + bytesPerUpdate(isBinary));
    const site = below(load<u32>(random), sites);
    const own: u32 = load<u8>(state + site);
    const proposed = isBinary ? own ^ 1 : otherColour(own, load<u32>(random, 6));
    const change = changeOf(pulls, site, own, proposed, isBinary);
    const target = bandOf(energy + change);
    if (tally !== 0) addTo(tally + 8 * (2 * reach * band + reach + target), 1);
    const logRatio =
      logWeights !== 0
        ? load<f64>(logWeights + 8 * target) - load<f64>(logWeights + 8 * band)
        : logRatioOf(energy, change);
    if (accepts(logRatio, load<u16>(random, 4)) === 0) continue;
    energy += change;
    band = target;
    recolour(state, pulls, site, own, proposed, isBinary);
  }
  store<f64>(state + sites, energy, 1);
}

/** Picks each site at random. `logWeights` has an f64 for each band, or is 0 for a weight without a table. */
export function flipAtRandom(state: usize, pulls: usize, updates: u32, logWeights: usize): void {
  atRandom(state, pulls, updates, logWeights, true);
}

export function recolourAtRandom(state: usize, pulls: usize, updates: u32, logWeights: usize): void {
  atRandom(state, pulls, updates, logWeights, false);
}

/** A draw from a site's conditional law: colours are tried at random, each against the one that pulls hardest. @inline */
function drawColour(pullsHere: usize, slope: f64): u32 {
  let strongest = f64x2.splat(-Infinity);
  for (let colour: u32 = 0; colour < colours; colour++)
    strongest = f64x2.pmax(strongest, v128.load64_zero(pullsHere + 8 * colour));
  let drawn: u32;
  let random: usize;
  do {
    random = takeRandom(6);
    drawn = below(load<u32>(random), colours);
  } while (
    !accepts(
      slope * (f64x2.extract_lane(strongest, 0) - load<f64>(pullsHere + 8 * drawn)),
      load<u16>(random, 4),
    )
  );
  return drawn;
}

/** A sweep of Glauber's rule at random sites, for three or more colours. */
export function redrawAtRandom(state: usize, pulls: usize, slope: f64): void {
  let energy = load<f64>(state + sites, 1);
  for (let left = sites; left > 0; left--) {
    const site = below(load<u32>(takeRandom(4)), sites);
    const own: u32 = load<u8>(state + site);
    const drawn = drawColour(pulls + 8 * colours * site, slope);
    if (drawn === own) continue;
    energy += changeOf(pulls, site, own, drawn, false);
    recolour(state, pulls, site, own, drawn, false);
  }
  store<f64>(state + sites, energy, 1);
}

/** Grows a Wolff cluster and recolours it on the way. Returns its size. */
function flipCluster(state: usize, queue: usize, slope: f64): u32 {
  const random = takeRandom(8);
  const first = below(load<u32>(random), sites);
  const own: u32 = load<u8>(state + first);
  const proposed = otherColour(own, load<u32>(random, 4));
  const list = neighbours;
  let change: f64 = 0;
  let queueEnd = queue + 4;
  store<u32>(queue, first);
  for (let next = queue; next < queueEnd; next += 4) {
    const site = load<u32>(next);
    const row = rowStarts + 4 * site;
    store<u8>(state + site, proposed);
    for (let entry = load<u32>(row), end = load<u32>(row, 4); entry < end; entry++) {
      const neighbour = load<u32>(list + 4 * entry);
      const other: u32 = load<u8>(state + neighbour);
      const strength = load<f64>(strengths + 8 * entry);
      change += strength * f64(i32(other === own) + i32(other === JOINED) - i32(other === proposed));
      const joins = u32(other === own) & ~accepts(slope * strength, load<u16>(takeRandom(2)));
      store<u8>(state + neighbour, other | (JOINED * joins));
      store<u32>(queueEnd, neighbour);
      queueEnd += 4 * joins;
    }
  }
  const size = u32(queueEnd - queue) >> 2;
  moveCounts(state, own, proposed, size);
  addTo(state + sites + 1, change);
  return size;
}

/** Returns the number of sites moved. `queue` needs room for one more than all the sites. */
export function flipClusters(state: usize, queue: usize, clusters: u32, slope: f64): f64 {
  let moved: f64 = 0;
  for (let left = clusters; left > 0; left--) moved += f64(flipCluster(state, queue, slope));
  return moved;
}
