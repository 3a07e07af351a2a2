import { normalise } from "../core/log-space.js";
import type { DrawBlock } from "../run/draw-block.js";
import { type DrawPool, marginalOf } from "../stats/draw-pool.js";
import { assess, type Estimate } from "../stats/estimate.js";
import { addDraw, emptyTrace, type Trace, thinnedPool, thinnedSeries } from "../stats/trace.js";
import { type Bins, binsOf } from "./shapes.js";

/** What pictures need of a stream of draws, in memory that does not grow with their number. */
export class Digest {
  names: string[] = [];
  private traces: Trace[] = [];

  /** `thin` is the thinning that the stream has had already. */
  constructor(private readonly thin = 1) {}

  add({ chains, length }: DrawBlock): void {
    if (this.traces.length === 0) {
      this.names = Object.keys(chains[0].values);
      this.traces = chains.map(() => emptyTrace(this.names.length, 0));
    }
    const draw = new Float64Array(this.names.length);
    chains.forEach(({ values, logWeights }, chain) => {
      const columns = this.names.map((name) => values[name]);
      for (let index = 0; index < length; index++) {
        for (let column = 0; column < columns.length; column++) draw[column] = columns[column][index];
        addDraw(this.traces[chain], draw, logWeights[index]);
      }
    });
  }

  /** One draw in so many is kept. */
  get stride(): number {
    return this.thin * this.traces[0].blockLength;
  }

  estimate(name: string): Estimate {
    return assess(this.traces, this.names.indexOf(name), false).estimate;
  }

  /** The kept draws of each chain, unweighted. */
  series(name: string): Float64Array[] {
    return this.traces.map((trace) => thinnedSeries(trace, this.names.indexOf(name)));
  }

  /** A histogram of the kept draws, weighted toward the target. */
  bins(name: string): Bins {
    const { columns, logWeights } = this.pool();
    const values = columns[this.names.indexOf(name)];
    // Heavy tails, or draws of no weight, would squeeze the rest into one bin.
    const { low, width, masses } = marginalOf(values, logWeights);
    const isCentral = (value: number): boolean => value >= low && value <= low + width * (masses.length + 1);
    const central = values.map((value) => (isCentral(value) ? value : Number.NaN));
    return binsOf(central, normalise(logWeights));
  }

  /** The kept draws of all chains with their weights: a column for each name. */
  pool(): DrawPool {
    return thinnedPool(this.traces, 1);
  }
}
