import { logAddExp, normalise } from "../core/log-space.js";
import type { Binning, ExactLaw, Model } from "../core/model.js";
import { binOf } from "../stats/trace.js";

const MOST_DISTINCT_VALUES = 2 ** 20;
/** A class this far below the heaviest so far has a weight of zero in a double. */
const UNDERFLOW_DEPTH = 746;

/** The law of one observable. If it takes very many values, the later ones are moved to their bins' centres. */
class ValueLaw {
  private readonly logMass = new Map<number, number>();
  /** In units of the heaviest set so far. */
  private readonly binned: Float64Array;

  constructor(private readonly bins: Binning) {
    this.binned = new Float64Array(bins.count);
  }

  add(value: number, logWeight: number, weight: number): void {
    if (this.logMass.size < MOST_DISTINCT_VALUES) this.addExactly(value, logWeight);
    else this.binned[binOf(this.bins, value)] += weight;
  }

  rescale(factor: number): void {
    if (this.logMass.size < MOST_DISTINCT_VALUES) return;
    for (let bin = 0; bin < this.binned.length; bin++) this.binned[bin] *= factor;
  }

  private addExactly(value: number, logWeight: number): void {
    this.logMass.set(value, logAddExp(this.logMass.get(value) ?? -Infinity, logWeight));
  }

  law(heaviest: number): ExactLaw["orderParameter"] {
    const { low, width } = this.bins;
    for (const [bin, weight] of this.binned.entries())
      if (weight > 0) this.addExactly(low + width * (bin + 0.5), heaviest + Math.log(weight));
    const values = Float64Array.from(this.logMass.keys()).sort();
    return { values, probabilities: normalise(values.map((value) => this.logMass.get(value) as number)) };
  }
}

/** Builds a model's exact law from sets of configurations, in constant memory. */
export class LawSum {
  private readonly means: Float64Array;
  private readonly valueLaw?: ValueLaw;
  private readonly orderColumn: number;
  private heaviest = -Infinity;
  /** In units of the heaviest set so far. */
  private total = 0;
  private energyVariance = 0;

  constructor(private readonly model: Pick<Model, "observables" | "orderParameter">) {
    const { observables, orderParameter } = model;
    this.means = new Float64Array(observables.length);
    this.valueLaw = orderParameter && new ValueLaw(orderParameter);
    this.orderColumn = observables.indexOf(orderParameter?.observable as string);
  }

  isNegligible(logWeight: number): boolean {
    return logWeight < this.heaviest - UNDERFLOW_DEPTH;
  }

  /** Takes the means of the observables within a set, and the variance of its energy. */
  add(logWeight: number, values: Float64Array, innerVariance = 0): void {
    const { means } = this;
    if (logWeight > this.heaviest) {
      const shrinkage = Math.exp(this.heaviest - logWeight);
      this.total *= shrinkage;
      this.valueLaw?.rescale(shrinkage);
      this.heaviest = logWeight;
    }
    const weight = Math.exp(logWeight - this.heaviest);
    const oldShare = this.total / (this.total + weight);
    this.total += weight;
    const share = weight / this.total;
    // Sets that now weigh nothing may have had huge values, whose rounding would stay in the means.
    if (oldShare === 0) {
      means.set(values);
      this.energyVariance = 0;
    }
    // Running moments need no subtraction of large squares, so a tiny variance keeps its digits.
    const offset = values[0] - means[0];
    this.energyVariance = oldShare * (this.energyVariance + share * offset * offset) + share * innerVariance;
    for (let column = 0; column < means.length; column++)
      means[column] += share * (values[column] - means[column]);
    this.valueLaw?.add(values[this.orderColumn], logWeight, weight);
  }

  law(): ExactLaw {
    return {
      logZ: this.heaviest + Math.log(this.total),
      means: Object.fromEntries(this.model.observables.map((name, column) => [name, this.means[column]])),
      energyVariance: this.energyVariance,
      orderParameter: this.valueLaw?.law(this.heaviest),
    };
  }
}
