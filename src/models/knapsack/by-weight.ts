import type { Step } from "../../core/chance.js";
import { logAddExp, logSumExp, normalise } from "../../core/log-space.js";
import type { ExactLaw } from "../../core/model.js";
import { Urn } from "../../core/urn.js";
import type { Items, Packing } from "./items.js";

/** Sums over all packings by dynamic programming: one cell for each item and each total weight. */
export class WeightSums {
  static cells({ count, capacity }: Items): number {
    return count * (capacity + 1);
  }

  // For each total weight, over the packings that have it.
  private readonly logMass: Float64Array;
  private readonly meanValue: Float64Array;
  private readonly valueVariance: Float64Array;
  private readonly meanPacked: Float64Array;

  /** `logOdds` takes, for each cell, the log odds that the item is packed given the weight of it and those before. */
  constructor(
    private readonly items: Items,
    beta: number,
    private readonly logOdds?: Float64Array,
  ) {
    const length = items.capacity + 1;
    this.logMass = new Float64Array(length).fill(-Infinity, 1);
    this.meanValue = new Float64Array(length);
    this.valueVariance = new Float64Array(length);
    this.meanPacked = new Float64Array(length);
    logOdds?.fill(-Infinity);
    for (let item = 0; item < items.count; item++) this.offer(item, beta);
  }

  private offer(item: number, beta: number): void {
    const { items, logMass, meanValue, valueVariance, meanPacked, logOdds } = this;
    const value = items.values[item] / items.unitsPerValue;
    for (let total = items.capacity, rest = total - items.weights[item]; rest >= 0; total--, rest--) {
      const logMassWith = logMass[rest] + beta * value;
      if (logMassWith === -Infinity) continue;
      const odds = logMassWith - logMass[total];
      const shareWith = 1 / (1 + Math.exp(-odds));
      const shareWithout = 1 / (1 + Math.exp(odds));
      const gain = meanValue[rest] + value - meanValue[total];
      if (logOdds) logOdds[item * logMass.length + total] = odds;
      logMass[total] = logAddExp(logMass[total], logMassWith);
      valueVariance[total] =
        shareWithout * valueVariance[total] + shareWith * (valueVariance[rest] + shareWithout * gain * gain);
      meanValue[total] += shareWith * gain;
      meanPacked[total] += shareWith * (meanPacked[rest] + 1 - meanPacked[total]);
    }
  }

  law(): ExactLaw {
    const { logMass, meanValue, valueVariance, meanPacked } = this;
    const heaviest = logMass.reduce((most, next) => Math.max(most, next));
    const probabilities = normalise(logMass.map((next) => next - heaviest));
    const average = (ofWeight: (total: number) => number): number =>
      probabilities.reduce((sum, probability, total) => sum + probability * ofWeight(total), 0);
    const value = average((total) => meanValue[total]);
    const energyVariance = average((total) => valueVariance[total] + (meanValue[total] - value) ** 2);
    const means = {
      energy: -value,
      energySquared: energyVariance + value ** 2,
      weight: average((total) => total) / this.items.unitsPerWeight,
      items: average((total) => meanPacked[total]),
    };
    return { logZ: logSumExp(logMass), means, energyVariance };
  }

  /** Draws the total weight, then each item from the last to the first. */
  static directStep(items: Items, beta: number): Step<Packing> {
    const logOdds = new Float64Array(WeightSums.cells(items));
    const totals = new Urn(new WeightSums(items, beta, logOdds).logMass);
    return (packing, chance) => {
      let total = chance.fromUrn(totals);
      packing.fill(0);
      for (let item = items.count - 1; item >= 0; item--) {
        const odds = logOdds[item * (items.capacity + 1) + total];
        if (odds === -Infinity || !chance.accept(-logAddExp(0, -odds))) continue;
        items.toggle(packing, item);
        total -= items.weights[item];
      }
    };
  }
}
