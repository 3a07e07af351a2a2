import { type Chance, type Step, shuffle } from "../../core/chance.js";
import type { Classes } from "../../core/classes.js";
import { logFactorials } from "../../core/log-space.js";
import type { Binning, Costly, ExactLaw } from "../../core/model.js";
import type { Random } from "../../core/random.js";
import { type ClassModel, directByClasses, exactByClasses } from "../../exact/class-sum.js";
import { evenBins } from "../bins.js";
import { magneticResponses, thermalResponses } from "../responses.js";

/** How many spins are up, how many down, and, where there is a third value, how many zero. */
export type SpinCounts = Int32Array;
export const [UP, DOWN, ZERO] = [0, 1, 2];
export const SPIN = [1, -1, 0];

/** Bins that each hold the same number of possible values, of a total spin that runs to N in equal steps. */
function magnetisationBins(observable: string, sites: number, least: number, step: number): Binning {
  const values = (sites - least) / step + 1;
  const { perBin, count } = evenBins(values);
  return {
    observable,
    low: (least - step / 2) / sites,
    width: (perBin * step) / sites,
    count,
  };
}

/** What spin models on the complete graph share: their chains lump onto the counts of the spins' values. */
export abstract class MeanFieldSpins {
  readonly observables: string[];
  readonly derived;
  readonly symmetry?: string;
  readonly orderParameter: Binning;
  readonly logStateCount: number;
  readonly exact: Costly<ExactLaw>;
  readonly direct: Costly<Step<SpinCounts>>;
  abstract readonly classes: Classes<SpinCounts>;
  private logFactorial?: Float64Array;

  constructor(
    readonly sites: number,
    private readonly spinValues: 2 | 3,
    private readonly isSymmetric: boolean,
  ) {
    const step = spinValues === 2 ? 2 : 1;
    const order = isSymmetric ? "absMagnetisation" : "magnetisation";
    this.observables = ["energy", order, "energySquared", "magnetisationSquared", "magnetisationFourth"];
    this.derived = { ...thermalResponses(sites), ...magneticResponses(sites, order) };
    this.symmetry = isSymmetric ? "the global flip" : undefined;
    this.orderParameter = magnetisationBins(order, sites, isSymmetric ? sites % step : -sites, step);
    this.logStateCount = sites * Math.log(spinValues);
    this.exact = exactByClasses(this as unknown as ClassModel<SpinCounts>);
    this.direct = directByClasses(this as unknown as ClassModel<SpinCounts>);
  }

  abstract energy(counts: SpinCounts): number;

  protected disordered(random: Random): SpinCounts {
    const counts = new Int32Array(this.spinValues);
    for (let site = 0; site < this.sites; site++) counts[random.below(this.spinValues)]++;
    return counts;
  }

  protected aligned(value: number): SpinCounts {
    const counts = new Int32Array(this.spinValues);
    counts[value] = this.sites;
    return counts;
  }

  /** Of the configurations with these counts, and of their mirror images where the flip is a symmetry. */
  protected logClassSize(counts: SpinCounts): number {
    this.logFactorial ??= logFactorials(this.sites);
    let logSize = this.logFactorial[this.sites];
    for (let value = 0; value < counts.length; value++) logSize -= this.logFactorial[counts[value]];
    return this.isSymmetric && counts[UP] !== counts[DOWN] ? logSize + Math.LN2 : logSize;
  }

  protected readonly maybeFlip = (counts: SpinCounts, chance: Chance): void => {
    if (this.isSymmetric && chance.below(2) === 1) [counts[UP], counts[DOWN]] = [counts[DOWN], counts[UP]];
  };

  observe(counts: SpinCounts, values: Float64Array): void {
    const energy = this.energy(counts);
    const magnetisation = (counts[UP] - counts[DOWN]) / this.sites;
    values[0] = energy;
    values[1] = this.isSymmetric ? Math.abs(magnetisation) : magnetisation;
    values[2] = energy * energy;
    values[3] = magnetisation * magnetisation;
    values[4] = values[3] * values[3];
  }

  configuration(counts: SpinCounts, random: Random): Int8Array {
    const spins = new Int8Array(this.sites);
    spins.fill(SPIN[UP], 0, counts[UP]).fill(SPIN[DOWN], counts[UP], counts[UP] + counts[DOWN]);
    shuffle(spins, random);
    return spins;
  }
}
