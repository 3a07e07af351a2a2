import type { Bands } from "./weight.js";

/** Counts of proposed moves between bands: for each band, one count per offset from −reach to reach. */
export class ProposalTally {
  readonly rowLength: number;

  constructor(
    readonly bands: Bands,
    readonly counts: Float64Array = new Float64Array(bands.count * (2 * bands.reach + 1)),
  ) {
    this.rowLength = 2 * bands.reach + 1;
  }

  index(from: number, to: number): number {
    return from * this.rowLength + to - from + this.bands.reach;
  }

  row(band: number): Float64Array {
    return this.counts.subarray(band * this.rowLength, (band + 1) * this.rowLength);
  }

  /** The number of proposals made from each band. */
  totals(): Float64Array {
    const { counts, rowLength } = this;
    const totals = new Float64Array(this.bands.count);
    for (let band = 0, entry = 0; band < totals.length; band++) {
      for (const end = entry + rowLength; entry < end; entry++) totals[band] += counts[entry];
    }
    return totals;
  }

  addProposal(energy: number, change: number): void {
    const from = this.bands.of(energy);
    this.counts[this.index(from, change === Infinity ? from : this.bands.of(energy + change))]++;
  }

  /** Adds these counts to others, and clears them here. */
  moveTo(counts: Float64Array): void {
    for (let index = 0; index < counts.length; index++) {
      // Pages that are never written take up no memory.
      if (this.counts[index] === 0) continue;
      counts[index] += this.counts[index];
      this.counts[index] = 0;
    }
  }
}
