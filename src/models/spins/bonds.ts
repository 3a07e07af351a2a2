export type PairVisitor = (first: number, second: number, value: number) => void;

/** The bonds of each site, as compressed rows. The ghost has no row. */
export interface Adjacency {
  rowStarts: Int32Array;
  neighbours: Int32Array;
  strengths: Float64Array;
}

/** Leaves room in a double's 53 bits for twice the sum of all strengths, and for half a step of the grid. */
const GRID_BITS = 51;

class Range {
  count = 0;
  sum = 0;
  least = Infinity;
  private most = -Infinity;

  add(value: number): void {
    this.count++;
    this.sum += value;
    this.least = Math.min(this.least, value);
    this.most = Math.max(this.most, value);
  }

  get common(): number | undefined {
    if (this.count === 0) return 0;
    return this.least === this.most ? this.least : undefined;
  }
}

/**
 * The energy `constant − Σ strength` over the bonds whose ends have the same colour. A field is a bond to the
 * ghost, an extra site numbered `sites` that always has colour 0.
 *
 * Strengths are rounded to a binary grid so fine that only their sum's last bits are lost. Every sum of them is
 * then exact, so a cached energy never drifts, and depends on neither the path taken nor the kernel used.
 */
export class Bonds {
  readonly constant: number;
  readonly count: number;
  readonly hasField: boolean;
  /** No coupling between sites is negative. */
  readonly isFerromagnetic: boolean;
  /** The strength of the bonds between sites, if they all have the same; likewise for the bonds to the ghost. */
  readonly commonStrength?: number;
  readonly commonField?: number;
  private readonly grid: number;
  private rows?: Adjacency;

  /** `constantPerStrength` adds that multiple of each strength to the constant. */
  constructor(
    readonly sites: number,
    private readonly source: (visit: PairVisitor) => void,
    { constant = 0, constantPerStrength = 0 } = {},
  ) {
    let magnitude = Math.abs(constant);
    source((_first, _second, strength) => {
      magnitude += Math.abs(strength);
    });
    this.grid = 2 ** Math.max(Math.ceil(Math.log2(magnitude)) - GRID_BITS, -1000);

    const couplings = new Range();
    const fields = new Range();
    this.forEach((_first, second, strength) => {
      (second === sites ? fields : couplings).add(strength);
    });
    this.constant = this.rounded(constant) + constantPerStrength * (couplings.sum + fields.sum) + 0;
    this.count = couplings.count + fields.count;
    this.hasField = fields.count > 0;
    this.isFerromagnetic = couplings.least > 0;
    this.commonStrength = couplings.common;
    this.commonField = fields.common;
  }

  private rounded(strength: number): number {
    return Math.round(strength / this.grid) * this.grid;
  }

  /** Visits each bond once, with its lower end first. */
  forEach(visit: PairVisitor): void {
    this.source((first, second, unrounded) => {
      const strength = this.rounded(unrounded);
      if (strength !== 0) visit(Math.min(first, second), Math.max(first, second), strength);
    });
  }

  /** Built on first use: the lattice kernels do without. */
  get adjacency(): Adjacency {
    this.rows ??= this.buildRows();
    return this.rows;
  }

  /** The sum of the magnitudes of each site's strengths, which bounds the energy change of a move there. */
  rowMagnitudes(): Float64Array {
    const magnitudes = new Float64Array(this.sites + 1);
    this.forEach((first, second, strength) => {
      magnitudes[first] += Math.abs(strength);
      magnitudes[second] += Math.abs(strength);
    });
    return magnitudes.subarray(0, this.sites);
  }

  private buildRows(): Adjacency {
    const { sites } = this;
    const rowStarts = new Int32Array(sites + 1);
    this.forEach((first, second) => {
      rowStarts[first + 1]++;
      if (second < sites) rowStarts[second + 1]++;
    });
    for (let site = 0; site < sites; site++) rowStarts[site + 1] += rowStarts[site];

    const neighbours = new Int32Array(rowStarts[sites]);
    const strengths = new Float64Array(rowStarts[sites]);
    const next = rowStarts.slice();
    const append = (site: number, neighbour: number, strength: number): void => {
      neighbours[next[site]] = neighbour;
      strengths[next[site]++] = strength;
    };
    this.forEach((first, second, strength) => {
      append(first, second, strength);
      if (second < sites) append(second, first, strength);
    });
    return { rowStarts, neighbours, strengths };
  }
}
