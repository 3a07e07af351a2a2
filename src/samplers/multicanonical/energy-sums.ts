import type { Bands } from "../../core/weight.js";
import { type BlockSums, blocksOf, emptyBlockSums, nextStep, totalOf } from "../../stats/block-sums.js";
import { EnergyLaw } from "./energy-law.js";

/** Bounds what a batch carries. Beyond it, a cell holds several bands. */
const MOST_CELLS = 2048;
/** Enough for a steady jackknife, and few enough that each is long. */
const STRETCHES = 16;

/**
 * The reweighted histogram of the energy, in blocks of time. A cell sums its draws' weights, in units of a typical
 * one so that none underflows, and those times the energy, since its draws need not lie at its centre.
 */
export class EnergySums {
  private readonly bandsPerCell: number;
  private readonly spacing: number;
  private readonly centres: Float64Array;
  private readonly logUnits: Float64Array;

  constructor(
    bands: Bands,
    logWeights: Float64Array,
    private readonly beta: number,
  ) {
    const size = Math.ceil(bands.count / MOST_CELLS);
    const cells = new Float64Array(Math.ceil(bands.count / size));
    this.bandsPerCell = size;
    this.spacing = bands.energyAt(0) - bands.energyAt(size);
    this.centres = cells.map((_, cell) => bands.energyAt((cell + 0.5) * size));
    this.logUnits = cells.map((_, cell) => {
      const band = Math.min(cell * size + (size >> 1), bands.count - 1);
      return -beta * bands.energyAt(band + 0.5) - logWeights[band];
    });
  }

  empty(): BlockSums {
    return emptyBlockSums(2 * this.centres.length);
  }

  add(blocks: BlockSums, band: number, energy: number, logWeight: number): void {
    const cell = Math.floor(band / this.bandsPerCell);
    const place = nextStep(blocks) + 2 * cell;
    const weight = Math.exp(logWeight - this.logUnits[cell]);
    blocks.sums[place] += weight;
    blocks.sums[place + 1] += weight * (energy - this.centres[cell]);
  }

  /** Nearly independent parts of a run. */
  stretches(ofBatches: BlockSums[]): Float64Array[] {
    return ofBatches.map(blocksOf).flatMap((blocks) => {
      const count = Math.min(Math.ceil(STRETCHES / ofBatches.length), blocks.length);
      const edge = (stretch: number): number => Math.round((stretch * blocks.length) / count);
      return Array.from({ length: count }, (_, stretch) =>
        totalOf(blocks.slice(edge(stretch), edge(stretch + 1))),
      );
    });
  }

  /** Roughly, the number of draws in each cell. */
  draws(sums: Float64Array): Float64Array {
    return this.centres.map((_, cell) => Math.max(sums[2 * cell], 0));
  }

  law(sums: Float64Array): EnergyLaw {
    const draws = this.draws(sums);
    return new EnergyLaw(
      this.centres.map((centre, cell) => centre + (draws[cell] > 0 ? sums[2 * cell + 1] / draws[cell] : 0)),
      draws.map((count, cell) => Math.log(count) + this.logUnits[cell]),
      this.beta,
      this.spacing,
    );
  }
}
