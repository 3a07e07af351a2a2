// Updates of one replica on any graph, a site at a time. A state lies in memory as in src/models/spins/spins.ts.
// With two colours each site caches its pull, the energy change of a flip from colour 0, so a rejection is cheap.
import { BINS, settle } from "./shared/brackets";
import { below, takeRandom } from "./shared/random-pool";

export { seed } from "./shared/random-pool";

/** For a weight that has no table. */
declare function logRatioOf(energy: f64, change: f64): f64;

/** The f64 log ratios at the edges of the bins. */
export const EDGES: usize = memory.data(8 * (i32(BINS) + 1), 16);
const SIGN_OF_COLOUR: usize = memory.data<f64>([1, -1]);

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
function changeFromBonds(state: usize, site: u32, own: u32, proposed: u32): f64 {
  const row = rowStarts + 4 * site;
  const neighbourList = neighbours;
  const strengthList = strengths;
  let change: f64 = 0;
  for (let entry = load<u32>(row), end = load<u32>(row, 4); entry < end; entry++) {
    const other: u32 = load<u8>(state + load<u32>(neighbourList + 4 * entry));
    change += load<f64>(strengthList + 8 * entry) * f64(i32(other === own) - i32(other === proposed));
  }
  return change;
}

export function computePulls(state: usize, pulls: usize): void {
  for (let site: u32 = 0; site < sites; site++)
    store<f64>(pulls + 8 * site, changeFromBonds(state, site, 0, 1));
}

/** @inline */
function propose(own: u32, hasPulls: bool): u32 {
  if (hasPulls) return own ^ 1;
  const alternative = below(colours - 1);
  return alternative + u32(alternative >= own);
}

/** @inline */
function changeOf(state: usize, pulls: usize, site: u32, own: u32, proposed: u32, hasPulls: bool): f64 {
  return hasPulls ? signOf(own) * load<f64>(pulls + 8 * site) : changeFromBonds(state, site, own, proposed);
}

/** @inline */
function accepts(logRatio: f64, random: u32): bool {
  const bin = random & (BINS - 1);
  if (logRatio < load<f64>(8 * bin, EDGES)) return false;
  return logRatio >= load<f64>(8 * bin, EDGES + 8) || settle(logRatio, bin);
}

/** @inline */
function recolour(state: usize, pulls: usize, site: u32, own: u32, proposed: u32, hasPulls: bool): void {
  const counts = state + sites + 9;
  store<u8>(state + site, proposed);
  store<i32>(counts + 4 * own, load<i32>(counts + 4 * own) - 1);
  store<i32>(counts + 4 * proposed, load<i32>(counts + 4 * proposed) + 1);
  if (!hasPulls) return;
  const row = rowStarts + 4 * site;
  const neighbourList = neighbours;
  const strengthList = strengths;
  const turn = 2 * signOf(proposed);
  for (let entry = load<u32>(row), end = load<u32>(row, 4); entry < end; entry++) {
    const pull = pulls + 8 * load<u32>(neighbourList + 4 * entry);
    store<f64>(pull, load<f64>(pull) + turn * load<f64>(strengthList + 8 * entry));
  }
}

/** @inline */
function inOrder(state: usize, pulls: usize, order: usize, slope: f64, hasPulls: bool): void {
  let energy = load<f64>(state + sites, 1);
  for (let next = order, end = order + 4 * sites; next < end; next += 4) {
    const site = load<u32>(next);
    const own: u32 = load<u8>(state + site);
    const proposed = propose(own, hasPulls);
    const change = changeOf(state, pulls, site, own, proposed, hasPulls);
    if (!accepts(slope * change, load<u16>(takeRandom(2)))) continue;
    energy += change;
    recolour(state, pulls, site, own, proposed, hasPulls);
  }
  store<f64>(state + sites, energy, 1);
}

/** Visits the sites in the order listed. `slope` is the log ratio of a unit of energy. */
export function sweepInOrder(state: usize, pulls: usize, order: usize, slope: f64): void {
  if (colours === 2) inOrder(state, pulls, order, slope, true);
  else inOrder(state, pulls, order, slope, false);
}

/** @inline */
function bandOf(energy: f64): i32 {
  const band = i32((top - energy) * perWidth);
  return band > lastBand ? lastBand : band;
}

/** @inline */
function atRandom(state: usize, pulls: usize, updates: u32, logWeights: usize, hasPulls: bool): void {
  let energy = load<f64>(state + sites, 1);
  let band = bandOf(energy);
  for (let left = updates; left > 0; left--) {
    const site = below(sites);
    const own: u32 = load<u8>(state + site);
    const proposed = propose(own, hasPulls);
    const change = changeOf(state, pulls, site, own, proposed, hasPulls);
    const target = bandOf(energy + change);
    if (tally !== 0) {
      const count = tally + 8 * (2 * reach * band + reach + target);
      store<f64>(count, load<f64>(count) + 1);
    }
    const logRatio =
      logWeights !== 0
        ? load<f64>(logWeights + 8 * target) - load<f64>(logWeights + 8 * band)
        : logRatioOf(energy, change);
    if (!accepts(logRatio, load<u16>(takeRandom(2)))) continue;
    energy += change;
    band = target;
    recolour(state, pulls, site, own, proposed, hasPulls);
  }
  store<f64>(state + sites, energy, 1);
}

/** Picks each site at random. `logWeights` has an f64 for each band, or is 0 for a weight without a table. */
export function updateAtRandom(state: usize, pulls: usize, updates: u32, logWeights: usize): void {
  if (colours === 2) atRandom(state, pulls, updates, logWeights, true);
  else atRandom(state, pulls, updates, logWeights, false);
}
