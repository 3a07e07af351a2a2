import { logAddExp } from "../../core/log-space.js";
import { ChainBuilder, type SparseChain } from "../chain/index.js";
import { RowSum } from "./row-sum.js";

/** A run of classes shares one scale for as long as their log weights stay this close to it. */
export const SCALE_RANGE = 100;

/** A chain whose states are the bands that hold any configuration. */
export interface BandChain {
  chain: SparseChain;
  logWeights: Float64Array;
  /** The band that each state stands for. */
  bands: number[];
}

/** Hears of each class, and then of the moves from it. */
export interface FlowSink {
  addClass(band: number, logWeight: number, energy: number): void;
  addMove(band: number, probability: number): void;
}

/** Sums the mass of each band, and the flows of a reversible chain from each band to later ones. */
export class BandFlows implements FlowSink {
  private readonly logMasses: Float64Array;
  /** Keyed by earlier band × count + later band. */
  private readonly logFlows = new Map<number, number>();
  // Classes arrive in runs from one band, which are summed without logarithms. The band's own entry is its mass.
  private readonly run: RowSum;
  private band = -1;
  private logScale = 0;
  private weight = 0;

  constructor(private readonly count: number) {
    this.logMasses = new Float64Array(count).fill(-Infinity);
    this.run = new RowSum(count);
  }

  addClass(band: number, logWeight: number): void {
    if (band !== this.band || Math.abs(logWeight - this.logScale) > SCALE_RANGE) {
      this.endRun();
      this.band = band;
      this.logScale = logWeight;
    }
    this.weight = Math.exp(logWeight - this.logScale);
    this.run.add(band, this.weight);
  }

  /** A move from the class last added. One to an earlier band is known from its reverse. */
  addMove(band: number, probability: number): void {
    if (band > this.band) this.run.add(band, this.weight * probability);
  }

  private endRun(): void {
    const { band, count, logMasses, logFlows } = this;
    this.run.drain((target, sum) => {
      const logSum = this.logScale + Math.log(sum);
      const pair = band * count + target;
      if (target === band) logMasses[band] = logAddExp(logMasses[band], logSum);
      else logFlows.set(pair, logAddExp(logFlows.get(pair) ?? -Infinity, logSum));
    });
  }

  finish(): BandChain {
    this.endRun();
    const { count, logMasses } = this;
    const bands = [...logMasses.keys()].filter((band) => logMasses[band] > -Infinity);
    const stateOf = new Int32Array(count).fill(-1);
    for (const [state, band] of bands.entries()) stateOf[band] = state;

    const reverse = (pair: number): number => (pair % count) * count + Math.floor(pair / count);
    const forward = Float64Array.from(this.logFlows.keys()).filter((pair) => stateOf[pair % count] >= 0);
    const pairs = new Float64Array(2 * forward.length);
    pairs.set(forward);
    pairs.set(forward.map(reverse), forward.length);
    pairs.sort();

    const builder = new ChainBuilder(bands.length, pairs.length);
    let next = 0;
    for (const band of bands) {
      for (; pairs[next] < (band + 1) * count; next++) {
        const logFlow = this.logFlows.get(Math.min(pairs[next], reverse(pairs[next]))) as number;
        builder.add(stateOf[pairs[next] % count], Math.exp(logFlow - logMasses[band]));
      }
      builder.endRow();
    }
    return { chain: builder.build(), logWeights: Float64Array.from(bands, (band) => logMasses[band]), bands };
  }
}
