// What the lattice kernels share. src/models/spins/walkers/lattice-layout.ts explains the cells and the passes.

// Byte offsets in the record of a pass.
export const FIRST_STEP: usize = 0; // a step is the offset of a vector that holds sites of the pass
export const END_OF_STEPS: usize = 4;
export const MASKS: usize = 8; // laid out like the cells, with ones at the sites of the pass
const FIRST_COPY: usize = 12;
const END_OF_COPIES: usize = 16;
export const NEIGHBOURS: usize = 20; // from a cell to each of its six neighbours, in cells
export const PASS_BYTES: usize = 44;

/** Brings up to date the halo's copies of a pass's sites. A copy is: from, to, rotation, mask. */
export function copyToHalo(pass: usize, cells: usize): void {
  const end = load<usize>(pass, END_OF_COPIES);
  for (let copy = load<usize>(pass, FIRST_COPY); copy < end; copy += 16) {
    const source = rotl(load<u32>(cells + load<usize>(copy)), load<u32>(copy, 8));
    const target = cells + load<usize>(copy, 4);
    const old = load<u32>(target);
    store<u32>(target, old ^ ((old ^ source) & load<u32>(copy, 12)));
  }
}

/** @inline */
function storeCells(cells: usize, index: usize, bytes: v128, inBits: bool): void {
  if (inBits) store<u16>(cells + (index >> 3), i8x16.bitmask(i8x16.shl(bytes, 7)));
  else v128.store(cells + index, bytes);
}

/** @inline */
function loadCells(cells: usize, index: usize, inBits: bool): v128 {
  if (!inBits) return v128.load(cells + index);
  const spread = i64x2.replace_lane(i64x2.splat(0), 1, 0x0101010101010101);
  const bytes = i8x16.swizzle(v128.load16_splat(cells + (index >> 3)), spread);
  return i8x16.min_u(v128.and(bytes, i64x2.splat(0x8040201008040201)), i8x16.splat(1));
}

/** Deals the bytes of the padded lattice to the even and the odd half of the cells. */
export function split(padded: usize, cells: usize, half: usize, inBits: bool): void {
  const lowByte = i16x8.splat(0xff);
  for (let index: usize = 0; index < half; index += 16) {
    const first = v128.load(padded + 2 * index);
    const second = v128.load(padded + 2 * index, 16);
    storeCells(
      cells,
      index,
      i8x16.narrow_i16x8_u(v128.and(first, lowByte), v128.and(second, lowByte)),
      inBits,
    );
    storeCells(
      cells,
      half + index,
      i8x16.narrow_i16x8_u(i16x8.shr_u(first, 8), i16x8.shr_u(second, 8)),
      inBits,
    );
  }
}

/** The inverse of `split`. */
export function join(padded: usize, cells: usize, half: usize, inBits: bool): void {
  for (let index: usize = 0; index < half; index += 16) {
    const even = loadCells(cells, index, inBits);
    const odd = loadCells(cells, half + index, inBits);
    const first = v128.or(i16x8.extend_low_i8x16_u(even), i16x8.shl(i16x8.extend_low_i8x16_u(odd), 8));
    const second = v128.or(i16x8.extend_high_i8x16_u(even), i16x8.shl(i16x8.extend_high_i8x16_u(odd), 8));
    v128.store(padded + 2 * index, first);
    v128.store(padded + 2 * index, second, 16);
  }
}
