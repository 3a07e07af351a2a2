import { logAddExp } from "../../../core/log-space.js";
import type { Bands } from "../../../core/weight.js";
import { type FlowSink, SCALE_RANGE } from "../band-flows.js";

/** Within a cell, beta × energy strays by at most ½ from the middle, so this many terms leave under 1e-12. */
export const TERMS = 12;

/** Classes of one band and of nearly one energy, summed so that they can be weighed at any rung afterwards. */
export interface Cell {
  band: number;
  /** At the middle. */
  energy: number;
  logScale: number;
  /** The band itself, then the later bands that its moves reach. */
  targets: number[];
  /** For each target, Σ size × chance × offset^k. The band's own entry has chance one, and so is its mass. */
  moments: number[][];
}

/** Turns a cell's moments into a mass or a flow, relative to the weight at its middle. */
export function weigh(moments: number[], series: Float64Array): number {
  let sum = 0;
  for (let power = 0; power < TERMS; power++) sum += moments[power] * series[power];
  return sum;
}

/**
 * The masses and flows of the bands at every rung, from one pass over the classes. Each rung accepts every
 * proposal that lowers the energy, so the rungs differ only in how they weigh a class.
 */
export class LadderFlows implements FlowSink {
  /** For each rung, the Taylor series of its weight in the offset. */
  readonly series: Float64Array[];
  private readonly byBand: Map<number, Cell>[] = [];
  private readonly coldest: number;
  /** Of the class last added: its size times each power of its offset. */
  private readonly powers = new Float64Array(TERMS);
  private cell: Cell = { band: -1, energy: 0, logScale: 0, targets: [], moments: [] };

  constructor(
    readonly bands: Bands,
    readonly betas: number[],
  ) {
    this.coldest = betas[betas.length - 1];
    this.series = betas.map((beta) => {
      const series = new Float64Array(TERMS).fill(1);
      for (let power = 1; power < TERMS; power++)
        series[power] = (series[power - 1] * -beta) / this.coldest / power;
      return series;
    });
  }

  /** In the order of the bands. */
  get cells(): Cell[] {
    return this.byBand.flatMap((cells) => [...cells.values()]);
  }

  addClass(band: number, logSize: number, energy: number): void {
    const { powers, coldest } = this;
    if (band !== this.cell.band || Math.abs(coldest * (energy - this.cell.energy)) > 0.5)
      this.cell = this.cellAt(band, energy, logSize);
    const { cell } = this;
    if (logSize > cell.logScale + SCALE_RANGE) {
      const factor = Math.exp(cell.logScale - logSize);
      cell.moments = cell.moments.map((moments) => moments.map((moment) => moment * factor));
      cell.logScale = logSize;
    }
    const offset = coldest * (energy - cell.energy);
    powers[0] = Math.exp(logSize - cell.logScale);
    for (let power = 1; power < TERMS; power++) powers[power] = powers[power - 1] * offset;
    this.addTo(band, 1);
  }

  addMove(band: number, probability: number): void {
    if (band > this.cell.band) this.addTo(band, probability);
  }

  private addTo(target: number, probability: number): void {
    const { powers, cell } = this;
    let place = 0;
    while (place < cell.targets.length && cell.targets[place] !== target) place++;
    if (place === cell.targets.length) {
      cell.targets.push(target);
      cell.moments.push(Array.from(powers, () => 0));
    }
    const moments = cell.moments[place];
    for (let power = 0; power < TERMS; power++) moments[power] += probability * powers[power];
  }

  private cellAt(band: number, energy: number, logScale: number): Cell {
    const middle = this.bands.energyAt(band + 0.5);
    const place = Math.round(this.coldest * (energy - middle));
    this.byBand[band] ??= new Map();
    const cells = this.byBand[band];
    if (!cells.has(place))
      cells.set(place, { band, energy: middle + place / this.coldest, logScale, targets: [], moments: [] });
    return cells.get(place) as Cell;
  }

  /** ln of a rung's unnormalised mass in a cell, or with a later target, of its flow there. */
  logSum(cell: Cell, rung: number, place = 0): number {
    return (
      cell.logScale - this.betas[rung] * cell.energy + Math.log(weigh(cell.moments[place], this.series[rung]))
    );
  }

  /** ln of each rung's unnormalised mass in some cells. */
  logMasses(cells: Cell[]): number[] {
    return this.betas.map((_, rung) =>
      cells.reduce((sum, cell) => logAddExp(sum, this.logSum(cell, rung)), -Infinity),
    );
  }
}
