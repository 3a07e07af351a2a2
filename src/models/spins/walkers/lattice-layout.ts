import type { Lattice } from "../lattice.js";

const VECTOR_BITS = 128;

/** Sites of which no two are neighbours, so that all can be updated at once. */
export interface Pass {
  /** The byte offsets of the vectors that hold its sites. */
  steps: Int32Array;
  /** Laid out like the cells, with ones at its sites. The other half may mark those of another pass. */
  masks: Int32Array;
  /** Four words each: the byte offsets of a word of its sites and of a word of the halo, a rotation, a mask. */
  copies: Int32Array;
  /** From a cell to each of its neighbours, in cells. */
  neighbours: number[];
}

/**
 * Lays out a lattice of any size for SIMD. It is padded with a halo, which mirrors the far side if it is periodic,
 * and to odd strides. A site's place in that array then has the parity of its square on the chessboard. The cells
 * are the even places followed by the odd ones, so the neighbours of consecutive cells are consecutive too.
 *
 * Each parity is a pass. An odd periodic side joins two sites of one parity, so its last layer is a seam, and
 * sites on an odd number of seams get two passes of their own.
 */
export class LatticeLayout {
  /** The number of cells of each parity. */
  readonly half: number;
  readonly cellBytes: number;
  /** The place at which each row of sites begins. */
  readonly rowPlaces: Int32Array;
  readonly passes: Pass[];
  private readonly strides: number[] = [];

  constructor(
    private readonly lattice: Lattice,
    private readonly bitsPerCell: number,
  ) {
    const { sides, sites } = lattice;
    let places = 1;
    for (const side of sides) {
      this.strides.push(places);
      places = (places * (side + 2)) | 1;
    }
    this.half = Math.ceil(places / 2 / VECTOR_BITS) * VECTOR_BITS;
    this.cellBytes = (2 * this.half * bitsPerCell) / 8;
    this.rowPlaces = new Int32Array(sites / sides[0]).map((_, row) =>
      this.coordinatesOfRow(row).reduce(
        (place, position, axis) => place + (position + 1) * this.strides[axis],
        0,
      ),
    );
    this.passes = this.planPasses();
  }

  private coordinatesOfRow(row: number): number[] {
    const { sides } = this.lattice;
    return [0, row % sides[1], Math.floor(row / sides[1])].slice(0, sides.length);
  }

  private bitOf(place: number): number {
    return ((place & 1) * this.half + (place >> 1)) * this.bitsPerCell;
  }

  private maskAt(bit: number): number {
    return ((1 << this.bitsPerCell) - 1) << bit;
  }

  /** Adds to the last copy if it moves the same words in the same way. */
  private addCopy(copies: number[], from: number, to: number): void {
    const [source, target] = [this.bitOf(from), this.bitOf(to)];
    const copy = [4 * (source >> 5), 4 * (target >> 5), (target - source) & 31];
    if (copy.some((word, index) => word !== copies.at(index - 4))) copies.push(...copy, 0);
    copies[copies.length - 1] |= this.maskAt(target);
  }

  private planPasses(): Pass[] {
    const { sides, isPeriodic } = this.lattice;
    const masks = [0, 1].map(() => new Int32Array(this.cellBytes / 4));
    // By pass and then by face, so that the copies of adjacent cells follow each other.
    const copies = [0, 1, 2, 3].map(() => Array.from({ length: 2 * sides.length }, (): number[] => []));

    this.rowPlaces.forEach((rowPlace, row) => {
      const coordinates = this.coordinatesOfRow(row);
      for (let place = rowPlace; coordinates[0] < sides[0]; coordinates[0]++, place++) {
        let seam = 0;
        for (let axis = 0; isPeriodic && axis < sides.length; axis++) {
          if (coordinates[axis] === sides[axis] - 1) seam ^= sides[axis] & 1;
        }
        const bit = this.bitOf(place);
        masks[seam][bit >> 5] |= this.maskAt(bit);
        const faces = copies[2 * seam + (place & 1)];
        for (let axis = 0; isPeriodic && axis < sides.length; axis++) {
          const period = sides[axis] * this.strides[axis];
          if (coordinates[axis] === 0) this.addCopy(faces[2 * axis], place, place + period);
          if (coordinates[axis] === sides[axis] - 1) this.addCopy(faces[2 * axis + 1], place, place - period);
        }
      }
    });
    const passes = copies.map((faces, pass) => this.passOf(pass & 1, masks[pass >> 1], faces.flat()));
    return passes.filter(({ steps }) => steps.length > 0);
  }

  private passOf(parity: number, masks: Int32Array, copies: number[]): Pass {
    const halfWords = masks.length / 2;
    const steps: number[] = [];
    for (let word = parity * halfWords; word < (parity + 1) * halfWords; word += 4) {
      if (masks[word] | masks[word + 1] | masks[word + 2] | masks[word + 3]) steps.push(4 * word);
    }
    const cellsTo = (stride: number): number =>
      (this.bitOf(parity + stride) - this.bitOf(parity)) / this.bitsPerCell;
    const neighbours = this.strides.flatMap((stride) => [cellsTo(stride), cellsTo(-stride)]);
    return { steps: Int32Array.from(steps), masks, copies: Int32Array.from(copies), neighbours };
  }
}
