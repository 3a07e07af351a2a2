// The numeric side of multifrontal elimination, one front a call. A front's `members` are its pivots, then its
// boundary, then the graveyard state. A triangular factor is stored pivot by pivot, each with one entry for
// every later member but the graveyard.
import { addMultiple, dot, read, readIndex, write } from "./shared/doubles";
import { eliminatePanel, PANEL } from "./shared/gth";
import { TILE } from "./shared/tile";

const ENTRY_BYTES: usize = 16;

let front: usize = 0;
let scratch: usize = 0;
/** For each state, its row and column in the open front. */
let slots: usize = 0;
let size: usize = 0;
let width: usize = 0;

function padded(count: usize): usize {
  return (count + TILE - 1) & ~(TILE - 1);
}

function rowAt(slot: usize): usize {
  return front + ((slot * width) << 3);
}

export function workspaceBytes(largestFront: usize): usize {
  const side = padded(largestFront + 1);
  return ((side + PANEL) * side) << 3;
}

export function useWorkspace(workspace: usize, largestFront: usize, slotTable: usize): void {
  scratch = workspace;
  front = workspace + ((PANEL * padded(largestFront + 1)) << 3);
  slots = slotTable;
}

/** Starts a front from the chain's own entries: (from: u32, to: u32, rate: f64). */
export function openFront(members: usize, frontSize: usize, entries: usize, entryCount: usize): void {
  size = frontSize;
  width = padded(size + 1);
  memory.fill(front, 0, (padded(size) * width) << 3);
  for (let slot: usize = 0; slot <= size; slot++) store<u32>(slots + (readIndex(members, slot) << 2), slot);
  for (const end = entries + entryCount * ENTRY_BYTES; entries < end; entries += ENTRY_BYTES) {
    const row = rowAt(readIndex(slots, load<u32>(entries)));
    const column = readIndex(slots, load<u32>(entries, 4));
    write(row, column, read(row, column) + load<f64>(entries, 8));
  }
}

/** Adds the rates that an earlier front left among its boundary. */
export function addRemainder(remainder: usize, boundary: usize, count: usize): void {
  const offsets = scratch;
  for (let index: usize = 0; index <= count; index++) {
    store<u32>(offsets + (index << 2), readIndex(slots, readIndex(boundary, index)) << 3);
  }
  const offsetsEnd = offsets + ((count + 1) << 2);
  for (let index: usize = 0; index < count; index++) {
    const row = front + readIndex(offsets, index) * width;
    for (let offset = offsets; offset < offsetsEnd; offset += 4, remainder += 8) {
      const target = row + load<u32>(offset);
      store<f64>(target, load<f64>(target) + load<f64>(remainder));
    }
  }
}

/**
 * Eliminates one panel of pivots, and returns the first that is left. The caller loops, because an engine
 * switches to optimised code only between calls, and one front can be all the work there is.
 */
export function eliminateFrom(first: usize, pivots: usize): usize {
  const end = min(first + PANEL, pivots);
  eliminatePanel(front, size, width, first, end, scratch);
  return end;
}

/** Saves the pivots' total rates and the rates that remain among the boundary. */
export function closeFront(members: usize, pivots: usize, totals: usize, remainder: usize): void {
  for (let pivot: usize = 0; pivot < pivots; pivot++) {
    write(totals, readIndex(members, pivot), read(rowAt(pivot), pivot));
  }
  const rowBytes = (size + 1 - pivots) << 3;
  for (let slot = pivots; slot < size; slot++, remainder += rowBytes) {
    memory.copy(remainder, rowAt(slot) + (pivots << 3), rowBytes);
  }
}

export function storeBothFactors(pivots: usize, lower: usize, upper: usize): void {
  for (let pivot: usize = 0; pivot < pivots; pivot++) {
    const row = rowAt(pivot);
    const inverse = 1 / read(row, pivot);
    for (let slot = pivot + 1; slot < size; slot++, lower += 8, upper += 8) {
      store<f64>(lower, read(rowAt(slot), pivot) * inverse);
      store<f64>(upper, read(row, slot));
    }
  }
}

/** The geometric mean of the two factors is the factor of the symmetrised chain, and needs no weights. */
export function storeSymmetricFactor(pivots: usize, factor: usize): void {
  for (let pivot: usize = 0; pivot < pivots; pivot++) {
    const row = rowAt(pivot);
    const inverseRoot = 1 / sqrt(read(row, pivot));
    for (let slot = pivot + 1; slot < size; slot++, factor += 8) {
      store<f64>(factor, sqrt(read(rowAt(slot), pivot) * read(row, slot)) * inverseRoot);
    }
  }
}

function gather(vector: usize, members: usize, count: usize): void {
  for (let slot: usize = 0; slot < count; slot++)
    write(scratch, slot, read(vector, readIndex(members, slot)));
}

function scatter(vector: usize, members: usize, count: usize): void {
  for (let slot: usize = 0; slot < count; slot++)
    write(vector, readIndex(members, slot), read(scratch, slot));
}

export function sweepForward(
  vector: usize,
  members: usize,
  count: usize,
  pivots: usize,
  factor: usize,
): void {
  gather(vector, members, count);
  for (let pivot: usize = 0; pivot < pivots; pivot++) {
    const later = count - pivot - 1;
    addMultiple(scratch + ((pivot + 1) << 3), factor, read(scratch, pivot), later);
    factor += later << 3;
  }
  scatter(vector, members, count);
}

export function sweepBack(
  vector: usize,
  members: usize,
  count: usize,
  pivots: usize,
  factorEnd: usize,
): void {
  gather(vector, members, count);
  for (let next = pivots; next > 0; next--) {
    const later = count - next;
    factorEnd -= later << 3;
    write(scratch, next - 1, read(scratch, next - 1) + dot(scratch + (next << 3), factorEnd, later));
  }
  scatter(vector, members, pivots);
}
