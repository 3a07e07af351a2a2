import { logSumExp } from "../../core/log-space.js";

/** Neighbouring rungs differ by at most this step in beta times that in mean energy, so their laws overlap well. */
const RUNG_DISTANCE = 1;
/** Laws this close are one, as they are at every beta at which a model is frozen. */
const NO_DISTANCE = 1e-6;

export interface Rung {
  beta: number;
  /** Relative to the beta of the law that it was reweighted from. */
  logZ: number;
  mean: number;
  variance: number;
}

/** The law at one beta, with the probability of each energy. */
export interface Canonical extends Rung {
  shares: Float64Array;
}

/** An estimate of the law of the energy at one beta, which gives it at others too. */
export class EnergyLaw {
  constructor(
    readonly energies: Float64Array,
    readonly logMasses: Float64Array,
    readonly beta: number,
    /** The usual distance between neighbouring energies. */
    readonly spacing: number,
  ) {}

  at(beta: number): Canonical {
    const { energies } = this;
    const shares = this.logMasses.map((logMass, level) => logMass - (beta - this.beta) * energies[level]);
    const logZ = logSumExp(shares);
    let mean = 0;
    let variance = 0;
    for (let level = 0; level < shares.length; level++) {
      shares[level] = Math.exp(shares[level] - logZ);
      mean += shares[level] * energies[level];
    }
    for (let level = 0; level < shares.length; level++)
      variance += shares[level] * (energies[level] - mean) ** 2;
    return { beta, logZ, mean, variance, shares };
  }

  /** Overlapping laws, by rising beta, that reach from one energy to another as far as any beta ≥ 0 does. */
  ladder(lowest: number, highest: number): Rung[] {
    const own = this.rungAt(this.beta);
    return [...this.rungsFrom(own, -1, highest).reverse(), own, ...this.rungsFrom(own, 1, lowest)];
  }

  private rungAt(beta: number): Rung {
    const { shares: _, ...rung } = this.at(beta);
    return rung;
  }

  private rungsFrom(start: Rung, direction: 1 | -1, end: number): Rung[] {
    const rungs: Rung[] = [];
    for (let last = start; direction > 0 || last.beta > 0; last = rungs[rungs.length - 1]) {
      const spread = Math.max(Math.sqrt(last.variance), this.spacing / 2);
      if (!(direction * (last.mean - end) > spread)) break;
      const stepped = (step: number): Rung => this.rungAt(Math.max(last.beta + direction * step, 0));
      const distance = (step: number): number => step * Math.abs(stepped(step).mean - last.mean);
      let step = 1 / spread;
      while (direction < 0 && 2 * step < last.beta && distance(2 * step) < NO_DISTANCE) step *= 2;
      // A step that suits one phase may leap over a transition.
      while (distance(step) > RUNG_DISTANCE) step *= 0.7;
      const next = stepped(step);
      rungs.push(next);
      if (direction > 0 && next.mean === last.mean) break;
    }
    return rungs;
  }
}
