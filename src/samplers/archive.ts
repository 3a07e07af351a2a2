import { InputError } from "../core/input-error.js";
import type { Random } from "../core/random.js";
import { withCommas } from "../core/validate.js";

/** The cap on one chain's archives, for all of its levels together. It rises only to give each level a few states. */
const USUAL_CAP_BYTES = 32 * 2 ** 20;
const LARGEST_CAP_BYTES = 512 * 2 ** 20;
const FEW_STATES = 32;
const MOST_SLOTS = 4096;
const LEAST_SLOTS = 6;
const MOST_BANDS_PER_LEVEL = 256;
/** A full cell goes on taking one visit in this many, so that it never freezes on one sample. */
export const REFRESH_INTERVAL = 16;
const HEADER_WORDS = 2;
const SHORT_GAP = 128;

/**
 * What each level has seen, as a sample of its visits to each band. A level has a fixed number of cells, and a
 * band takes over its cell from any distant band that shares it.
 */
export interface Cells {
  /** A power of two. */
  cellsPerLevel: number;
  slotsPerCell: number;
  /** The number of states that the owner must have room for. */
  slots: number;
  /** For each cell: the band that it holds, and that band's number of visits. */
  headers: Int32Array;
}

export function archiveShape(levels: number, bands: number, stateBytes: number): Omit<Cells, "headers"> {
  const cap = Math.min(Math.max(USUAL_CAP_BYTES, FEW_STATES * levels * stateBytes), LARGEST_CAP_BYTES);
  const widest = Math.min(2 ** Math.ceil(Math.log2(bands)), MOST_BANDS_PER_LEVEL);
  for (let cellsPerLevel = widest; cellsPerLevel >= 1; cellsPerLevel /= 2) {
    const cells = levels * cellsPerLevel;
    const slotsPerCell = Math.min(Math.floor((cap / cells - 4 * HEADER_WORDS) / stateBytes), MOST_SLOTS);
    if (slotsPerCell >= LEAST_SLOTS) return { cellsPerLevel, slotsPerCell, slots: cells * slotsPerCell };
  }
  throw new InputError(
    `archives for ${withCommas(levels)} levels do not fit in ${cap / 2 ** 20} MB; use fewer levels`,
  );
}

export function emptyCells(levels: number, bands: number, stateBytes: number): Cells {
  const shape = archiveShape(levels, bands, stateBytes);
  return { ...shape, headers: new Int32Array(HEADER_WORDS * levels * shape.cellsPerLevel) };
}

function cellOf({ cellsPerLevel }: Cells, level: number, band: number): number {
  return level * cellsPerLevel + (band & (cellsPerLevel - 1));
}

/** Counts a visit, and returns the slot in which to keep its state, or −1 to let it go. */
export function slotToFill(archive: Cells, level: number, band: number, random: Random): number {
  const { headers, slotsPerCell } = archive;
  const cell = cellOf(archive, level, band);
  const header = HEADER_WORDS * cell;
  const earlier = headers[header] === band ? headers[header + 1] : 0;
  const visits = Math.min(earlier + 1, REFRESH_INTERVAL * slotsPerCell);
  headers[header] = band;
  headers[header + 1] = visits;
  const slot = earlier < slotsPerCell ? earlier : random.below(visits);
  return slot < slotsPerCell ? cell * slotsPerCell + slot : -1;
}

/** The slot of a random visit of a level to a band, or −1 if there is none. */
export function slotToDraw(archive: Cells, level: number, band: number, random: Random): number {
  const { headers, slotsPerCell } = archive;
  const cell = cellOf(archive, level, band);
  const visits = headers[HEADER_WORDS * cell + 1];
  if (headers[HEADER_WORDS * cell] !== band || visits === 0) return -1;
  return cell * slotsPerCell + random.below(Math.min(visits, slotsPerCell));
}

/** Ranges of slots that together hold every state. Short gaps are included, to keep the ranges few. */
export function usedStretches({ headers, slotsPerCell }: Cells): [first: number, end: number][] {
  const stretches: [number, number][] = [];
  for (let cell = 0; cell < headers.length / HEADER_WORDS; cell++) {
    const visits = headers[HEADER_WORDS * cell + 1];
    if (visits === 0) continue;
    const first = cell * slotsPerCell;
    const end = first + Math.min(visits, slotsPerCell);
    const last = stretches.at(-1);
    if (last && first - last[1] <= SHORT_GAP) last[1] = end;
    else stretches.push([first, end]);
  }
  return stretches;
}
