import { logSumExp, normalise } from "../../core/log-space.js";
import { fillNormal, normal } from "../../core/normal.js";
import type { Random } from "../../core/random.js";
import { Urn } from "../../core/urn.js";
import type { Reference } from "../../targets/reference.js";
import { type Component, logVolume } from "./component.js";

/** The shares of proposals that guard against a poor fit: from heavy tails, and from the prior if there is one. */
const TAIL_SHARE = 0.06;
const PRIOR_SHARE = 0.01;
/** This share is spread more evenly than the masses are, so that an underrated component is still tried. */
const LEVELLING_SHARE = 0.08;
/** Beyond this squared distance, plus four per dimension, the normal part is lost beside the tail. */
const NORMAL_REACH = 90;

/** ln(Student's density / the normal's) at their centre, with 1 degree of freedom in odd dimensions and 2 in even. */
function logTailPeak(dimension: number): number {
  const isOdd = dimension % 2 === 1;
  let logPeak = isOdd ? (dimension / 2) * Math.LN2 - Math.log(Math.PI) / 2 : 0;
  for (let factor = 2; factor <= dimension >> 1; factor++) logPeak += Math.log(factor);
  return logPeak;
}

/** A mixture of normals with heavy tails, as a proposal whose density is known. */
export class Mixture {
  readonly count: number;
  /** ln of the components' total mass: an estimate of log Z. */
  readonly logMass: number;
  /** `density` is in units of the exponential of this. */
  readonly logUnit: number;
  /** Set by `measure`: the squared distance from each component. */
  readonly distances: Float64Array;
  private readonly dimension: number;
  private readonly means: Float64Array;
  /** The factors by rows, with the reciprocal of each diagonal entry. */
  private readonly solvers: Float64Array;
  /** 1 for each component whose factor has entries below its diagonal, else 0. */
  private readonly isDense: Int32Array;
  private readonly logHeights: Float64Array;
  private readonly heights: Float64Array;
  private readonly priorShare: number;
  private lastLogPrior = Number.NaN;
  private lastPriorTerm = 0.5;
  private readonly tailHeight: number;
  private readonly tailFreedom: number;
  private readonly urn: Urn;
  private readonly scratch: Float64Array;

  constructor(
    readonly components: Component[],
    private readonly reference: Reference,
  ) {
    const dimension = reference.scales.length;
    this.dimension = dimension;
    this.count = components.length;
    this.distances = new Float64Array(this.count);
    this.scratch = new Float64Array(dimension);
    this.means = Float64Array.from(components.flatMap(({ mean }) => [...mean]));
    this.solvers = Float64Array.from(
      components.flatMap(({ factor }) => [
        ...factor.map((value, entry) => (entry % (dimension + 1) === 0 ? 1 / value : value)),
      ]),
    );
    this.isDense = Int32Array.from(components, ({ factor }) =>
      Number(factor.some((value, entry) => value !== 0 && entry % (dimension + 1) > 0)),
    );

    const logMasses = Float64Array.from(components, ({ logMass }) => logMass);
    const logVolumes = components.map(({ factor }) => logVolume(factor));
    const levelled = normalise(logMasses.map((logMass) => logMass / 4));
    const logShares = normalise(logMasses).map((share, index) =>
      Math.log((1 - LEVELLING_SHARE) * share + LEVELLING_SHARE * levelled[index]),
    );
    this.logMass = logSumExp(logMasses);
    this.logHeights = logMasses.map((logMass, index) => logMass - logVolumes[index]);
    this.urn = new Urn(logShares);

    const logProposalHeights = logShares.map((logShare, index) => logShare - logVolumes[index]);
    const tallest = Math.max(...logProposalHeights);
    this.heights = logProposalHeights.map((logHeight) => Math.exp(logHeight - tallest));
    this.priorShare = reference.isFactor ? PRIOR_SHARE : 0;
    this.logUnit = tallest + Math.log((1 - this.priorShare) * (1 - TAIL_SHARE));
    this.tailFreedom = 2 - (dimension % 2);
    this.tailHeight = (TAIL_SHARE / (1 - TAIL_SHARE)) * Math.exp(logTailPeak(dimension));
  }

  /** Gives up once the distance is past `limit`. */
  private measureOne(point: Float64Array, index: number, limit: number): void {
    const { dimension, means, solvers, scratch } = this;
    const isDense = this.isDense[index];
    let distance = 0;
    for (let row = 0; row < dimension && distance <= limit; row++) {
      const start = (index * dimension + row) * dimension;
      let rest = point[row] - means[index * dimension + row];
      for (let column = isDense ? 0 : row; column < row; column++)
        rest -= solvers[start + column] * scratch[column];
      rest *= solvers[start + row];
      scratch[row] = rest;
      distance += rest * rest;
    }
    this.distances[index] = distance;
  }

  measure(point: Float64Array): void {
    for (let index = 0; index < this.count; index++) this.measureOne(point, index, Infinity);
  }

  /** At the measured point: the log of the unnormalised target that one normal component predicts. */
  predicted(index: number): number {
    return this.logHeights[index] - this.distances[index] / 2;
  }

  /**
   * The component that predicts most at a point. Only those that predict within `margin` nats of it are measured in
   * full; the others' distances are too short, but still leave them outside that margin.
   */
  likeliest(point: Float64Array, margin = 0): number {
    let best = 0;
    let most = -Infinity;
    for (let index = 0; index < this.count; index++) {
      this.measureOne(point, index, Math.max(2 * (this.logHeights[index] - most + margin), 0));
      if (!(this.predicted(index) > most)) continue;
      best = index;
      most = this.predicted(index);
    }
    return best;
  }

  peak(): number {
    return Math.max(...this.logHeights);
  }

  /** The proposal's density at an evaluated point. `terms` gets each component's part, then their sum. */
  density(point: Float64Array, terms: Float64Array): number {
    const { dimension, distances, heights, tailFreedom } = this;
    const tailPower = (dimension + tailFreedom) >> 1;
    this.measure(point);
    let sum = 0;
    for (let index = 0; index < this.count; index++) {
      const distance = distances[index];
      const decay = tailFreedom / (tailFreedom + distance);
      let profile = this.tailHeight;
      for (let power = 0; power < tailPower; power++) profile *= decay;
      if (distance < NORMAL_REACH + 4 * dimension) profile += Math.exp(-distance / 2);
      terms[index] = heights[index] * profile;
      sum += terms[index];
    }
    terms[this.count] = sum;
    const logPrior = point[dimension + 1];
    if (logPrior !== this.lastLogPrior) {
      this.lastLogPrior = logPrior;
      this.lastPriorTerm = Math.exp(
        Math.log(this.priorShare) + logPrior - this.reference.logMass - this.logUnit,
      );
    }
    return sum + this.lastPriorTerm;
  }

  /** Sets `to` to `from` plus a normal step in the shape of a component. */
  displace(from: Float64Array, to: Float64Array, index: number, stretch: number, random: Random): void {
    const { dimension, scratch } = this;
    const { factor } = this.components[index];
    const isDense = this.isDense[index];
    fillNormal(scratch, random);
    for (let row = 0; row < dimension; row++) {
      let step = 0;
      for (let column = isDense ? 0 : row; column <= row; column++)
        step += factor[row * dimension + column] * scratch[column];
      to[row] = from[row] + stretch * step;
    }
  }

  draw(point: Float64Array, random: Random): void {
    const kind = (random.word() >>> 0) * 2 ** -32;
    if (kind < this.priorShare) {
      this.reference.draw(point, random);
      return;
    }
    let stretch = 1;
    if (kind < this.priorShare + (1 - this.priorShare) * TAIL_SHARE) {
      let chiSquare = 0;
      for (let degree = 0; degree < this.tailFreedom; degree++) chiSquare += normal(random) ** 2;
      stretch = Math.sqrt(this.tailFreedom / chiSquare);
    }
    const index = this.count === 1 ? 0 : random.fromUrn(this.urn);
    this.displace(this.components[index].mean, point, index, stretch, random);
  }
}
