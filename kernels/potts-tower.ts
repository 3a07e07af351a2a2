// Steps of the paper's chain R on colour counts. Taken in order of time, each step would touch three distant parts
// of memory. But a level reads only the archive below it, so the moves are drawn ahead and the levels take their
// turns one after another. A level's visits wait in a log until the level above reaches the same time.
import { below, belowPair, nextWord, seedScalar } from "./shared/scalar-random";

// An event is its time, then its kind in the low bits; until it is sorted, its level stands in place of its time.
const JUMP = 0;
const HOLD = 1;
const PROPOSE = 2;
const KIND_BITS = 2;
const KIND_MASK = 3;

// A log entry is an event, a band, then the counts.
const ENTRY_BAND = 4;
const ENTRY_COUNTS = 8;

let sites = 0;
let colours = 0;
let levels = 0;
let countsBytes = 0;
let cellsPerLevel = 0;
let slotsPerCell = 0;
let mostVisits = 0;

let particles: usize = 0;
let headers: usize = 0;
let archive: usize = 0;
let slopes: usize = 0;
let drawn: usize = 0;
let events: usize = 0;
let starts: usize = 0;
let log: usize = 0;
let logCursor: usize = 0;
let logEnd: usize = 0;

export let jumpsTried = 0;
export let jumpsTaken = 0;

export function setSizes(
  siteCount: i32,
  colourCount: i32,
  levelCount: i32,
  cells: i32,
  slots: i32,
  visits: i32,
): void {
  sites = siteCount;
  colours = colourCount;
  levels = levelCount;
  countsBytes = 4 * colourCount;
  cellsPerLevel = cells;
  slotsPerCell = slots;
  mostVisits = visits;
}

export function setTower(particlesAt: usize, headersAt: usize, archiveAt: usize, slopesAt: usize): void {
  particles = particlesAt;
  headers = headersAt;
  archive = archiveAt;
  slopes = slopesAt;
}

export function setScratch(drawnAt: usize, eventsAt: usize, startsAt: usize, logAt: usize): void {
  drawn = drawnAt;
  events = eventsAt;
  starts = startsAt;
  log = logAt;
}

/** @inline */
function copyCounts(from: usize, to: usize): void {
  store<i64>(to, load<i64>(from));
  if (colours === 3) store<i32>(to, load<i32>(from, 8), 8);
  else
    for (let offset = 8; offset < countsBytes; offset += 4) store<i32>(to + offset, load<i32>(from + offset));
}

/** @inline */
function sumOfSquares(counts: usize): i64 {
  if (colours === 3) {
    const first = i64(load<i32>(counts));
    const second = i64(load<i32>(counts, 4));
    const third = i64(load<i32>(counts, 8));
    return first * first + second * second + third * third;
  }
  let sum: i64 = 0;
  for (let offset = 0; offset < countsBytes; offset += 4) {
    const count = i64(load<i32>(counts + offset));
    sum += count * count;
  }
  return sum;
}

/** @inline */
function bandOf(squares: i64): i32 {
  const sitesSquared = i64(sites) * sites;
  const position = f64((squares * colours - sitesSquared) * levels) / f64(sitesSquared * (colours - 1));
  return max(i32(ceil(position)) - 1, 0);
}

/** Bounds on the exponential settle nearly every case. @inline */
function accept(logRatio: f64): bool {
  const uniform = f64(i64(nextWord() >> 11)) * (1.0 / 9007199254740992.0);
  if (uniform < 1 + logRatio) return true;
  return uniform * (1 - logRatio * (1 - 0.5 * logRatio)) < 1 && uniform < Math.exp(logRatio);
}

/** @inline */
function addTo(address: usize, amount: i32): i32 {
  const sum = load<i32>(address) + amount;
  store<i32>(address, sum);
  return sum;
}

/** Draws the moves of so many steps, and sorts them by level. */
function drawTimetable(steps: i32): void {
  memory.fill(starts, 0, 4 * (levels + 2));
  for (let step = drawn; step < drawn + 12 * steps; step += 12) {
    const jumps = belowPair(levels + 1, levels + 1);
    const local = below(2 * (levels + 1));
    store<i32>(step, (i32(jumps) << KIND_BITS) | JUMP);
    store<i32>(step, ((local >> 1) << KIND_BITS) | (HOLD + (local & 1)), 4);
    store<i32>(step, (i32(jumps >> 32) << KIND_BITS) | JUMP, 8);
    addTo(starts + 4 * i32(jumps), 1);
    addTo(starts + 4 * (local >> 1), 1);
    addTo(starts + 4 * i32(jumps >> 32), 1);
  }

  for (let level = 1; level <= levels + 1; level++)
    addTo(starts + 4 * level, load<i32>(starts + 4 * level - 4));
  for (let time = 3 * steps - 1; time >= 0; time--) {
    const move = load<i32>(drawn + 4 * time);
    store<i32>(
      events + 4 * addTo(starts + (move & ~KIND_MASK), -1),
      (time << KIND_BITS) | (move & KIND_MASK),
    );
  }
}

/** @inline */
function cellOf(level: i32, band: i32): i32 {
  return level * cellsPerLevel + (band & (cellsPerLevel - 1));
}

/** Archives a level's logged visits, up to an address in the log and up to an event. @inline */
function catchUp(level: i32, end: usize, event: i32): void {
  for (; logCursor < end && load<i32>(logCursor) < event; logCursor += ENTRY_COUNTS + countsBytes) {
    const band = load<i32>(logCursor, ENTRY_BAND);
    const cell = cellOf(level, band);
    const header = headers + 8 * cell;
    const earlier = load<i32>(header) === band ? load<i32>(header, 4) : 0;
    const visits = min(earlier + 1, mostVisits);
    store<i32>(header, band);
    store<i32>(header, visits, 4);
    const slot = earlier < slotsPerCell ? earlier : below(visits);
    if (slot < slotsPerCell)
      copyCounts(logCursor + ENTRY_COUNTS, archive + (cell * slotsPerCell + slot) * countsBytes);
  }
}

/** Returns the change in the sum of squares. @inline */
function jump(counts: usize, squares: i64, cell: i32, band: i32, slope: f64): i64 {
  jumpsTried++;
  const visits = load<i32>(headers + 8 * cell, 4);
  if (load<i32>(headers + 8 * cell) !== band || visits === 0) return 0;
  const archived = archive + (cell * slotsPerCell + below(min(visits, slotsPerCell))) * countsBytes;
  const change = sumOfSquares(archived) - squares;
  if (!accept(slope * f64(change))) return 0;
  jumpsTaken++;
  copyCounts(archived, counts);
  return change;
}

/** Returns the change in the sum of squares. @inline */
function moveLocally(counts: usize, slope: f64): i64 {
  const choice = belowPair(sites, colours - 1);
  let remaining = i32(choice);
  let from = counts;
  for (let offset = 0; offset < countsBytes - 4; offset += 4) {
    remaining -= load<i32>(counts + offset);
    from += 4 * i32(remaining >= 0);
  }
  let to = counts + 4 * i32(choice >> 32);
  to += 4 * i32(to >= from);
  const change = 2 * (load<i32>(to) - load<i32>(from) + 1);
  if (!accept(slope * f64(change))) return 0;
  addTo(from, -1);
  addTo(to, 1);
  return change;
}

/** Returns the number of local proposals. */
function takeTurn(level: i32): i32 {
  const counts = particles + level * countsBytes;
  const localSlope = load<f64>(slopes + 16 * level);
  const jumpSlope = load<f64>(slopes + 16 * level, 8);
  const endOfLevelBelow = logEnd;
  const lastEvent = events + 4 * load<i32>(starts + 4 * level, 4);
  let squares = sumOfSquares(counts);
  let band = bandOf(squares);
  let proposals = 0;

  for (let next = events + 4 * load<i32>(starts + 4 * level); next < lastEvent; next += 4) {
    const event = load<i32>(next);
    if ((event & KIND_MASK) === JUMP) {
      if (level === 0) continue;
      catchUp(level - 1, endOfLevelBelow, event);
      squares += jump(counts, squares, cellOf(level - 1, band), band, jumpSlope);
      continue;
    }
    if ((event & KIND_MASK) === PROPOSE) {
      proposals++;
      squares += moveLocally(counts, localSlope);
      band = bandOf(squares);
    }
    store<i32>(logEnd, event);
    store<i32>(logEnd, band, ENTRY_BAND);
    copyCounts(counts, logEnd + ENTRY_COUNTS);
    logEnd += ENTRY_COUNTS + countsBytes;
  }
  catchUp(level - 1, endOfLevelBelow, i32.MAX_VALUE);
  return proposals;
}

/** Takes so many steps from four words of seed, and returns the number of local proposals among them. */
export function takeSteps(steps: i32, first: u32, second: u32, third: u32, fourth: u32): i32 {
  seedScalar(first, second, third, fourth);
  drawTimetable(steps);
  jumpsTried = 0;
  jumpsTaken = 0;
  logCursor = log;
  logEnd = log;
  let proposals = 0;
  for (let level = 0; level <= levels; level++) proposals += takeTurn(level);
  return proposals;
}
