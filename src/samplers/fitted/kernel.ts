import { normal } from "../../core/normal.js";
import type { Random } from "../../core/random.js";
import { type BlockSums, nextStep } from "../../stats/block-sums.js";
import type { ContinuousTarget, Point } from "../../targets/continuous.js";
import { stepPerDeviation } from "../../targets/random-walk.js";
import { spreadsOf } from "./component.js";
import type { Mixture } from "./mixture.js";

const STRETCHES = Float64Array.of(1, 1, 1 / 3, 1 / 12);
/** Keeps weights finite. No leap from a point so heavy would be accepted in any case. */
const HEAVIEST = 1e200;

// The columns of a chain's sums. Modes follow, each with its number of visits.
export const FROM_PROPOSAL = 0;
export const FROM_TARGET = 1;
export const LEAPS = 2;
export const LEAPS_TAKEN = 3;
export const FIRST_MODE = 4;

/** A point, with what the target and the proposal say of it. */
interface Weighed {
  point: Point;
  logTarget: number;
  /** target / proposal, over the mixture's guess of Z. */
  weight: number;
  terms: Float64Array;
}

/** Metropolis–Hastings with a frozen mixture: leaps to independent draws from it, and steps in its local shape. */
export class FittedKernel {
  private here: Weighed;
  private there: Weighed;
  private readonly stepSize: number;
  private readonly spreads: Float64Array;

  constructor(
    private readonly target: ContinuousTarget,
    private readonly beta: number,
    private readonly mixture: Mixture,
    private readonly localShare: number,
    private readonly modes: number[],
  ) {
    const blank = (): Weighed => ({
      point: target.emptyPoint(),
      logTarget: 0.5,
      weight: 0.5,
      terms: new Float64Array(mixture.count + 1),
    });
    this.here = blank();
    this.there = blank();
    this.spreads = spreadsOf(mixture.components);
    this.stepSize = stepPerDeviation(target.dimension);
  }

  get point(): Point {
    return this.here.point;
  }

  get logTarget(): number {
    return this.here.logTarget;
  }

  load(point: Point): void {
    this.here.point.set(point);
    this.weigh(this.here);
  }

  private weigh(weighed: Weighed): void {
    const { mixture } = this;
    const logTarget = this.target.logTarget(weighed.point, this.beta);
    weighed.logTarget = logTarget;
    const scaled = Math.exp(logTarget - mixture.logMass - mixture.logUnit);
    weighed.weight =
      logTarget === -Infinity
        ? 0
        : Math.min(scaled / mixture.density(weighed.point, weighed.terms), HEAVIEST) || 0;
  }

  private moveThere(): void {
    const { here } = this;
    this.here = this.there;
    this.there = here;
  }

  /** Also adds the terms of a bridge between the proposal and the target, from which log Z follows. */
  private leap(sums: Float64Array, start: number, random: Random): void {
    const { here, there } = this;
    this.mixture.draw(there.point, random);
    this.target.evaluate(there.point, true);
    this.weigh(there);
    sums[start + FROM_PROPOSAL] += there.weight / (1 + there.weight);
    sums[start + FROM_TARGET] += 1 / (1 + here.weight);
    sums[start + LEAPS]++;
    if (!(random.uniform() * here.weight < there.weight)) return;
    sums[start + LEAPS_TAKEN]++;
    this.moveThere();
  }

  /** A component, in proportion to its part of the proposal at the present point. */
  private componentHere(random: Random): number {
    const { terms } = this.here;
    const { count } = this.mixture;
    let index = 0;
    for (let rest = random.uniform() * terms[count]; index < count - 1; index++) {
      rest -= terms[index];
      if (rest < 0) break;
    }
    return index;
  }

  private walk(random: Random): void {
    const { here, there, mixture } = this;
    const index = this.componentHere(random);
    mixture.displace(here.point, there.point, index, this.stepSize * STRETCHES[random.word() & 3], random);
    this.target.evaluate(there.point, false);
    this.weigh(there);
    // The way back must pick the same component.
    const choiceRatio =
      (there.terms[index] / there.terms[mixture.count]) * (here.terms[mixture.count] / here.terms[index]);
    if (random.accept(there.logTarget - here.logTarget + Math.log(choiceRatio))) this.moveThere();
  }

  /** A long step along one axis. It frees a coordinate that the target all but ignores here, as in an empty cluster. */
  private slide(random: Random): void {
    const { here, there, spreads } = this;
    const axis = random.below(spreads.length);
    there.point.set(here.point);
    there.point[axis] += spreads[axis] * normal(random);
    this.target.evaluate(there.point, true);
    // Most are refused, and those need no weighing.
    if (!random.accept(this.target.logTarget(there.point, this.beta) - here.logTarget)) return;
    this.weigh(there);
    this.moveThere();
  }

  step(blocks: BlockSums, random: Random): void {
    const start = nextStep(blocks);
    const kind = (random.word() >>> 8) * 2 ** -24;
    if (kind >= this.localShare) this.leap(blocks.sums, start, random);
    else if (kind < this.localShare / 2) this.slide(random);
    else this.walk(random);
    if (this.modes.length === 0) return;
    const { terms } = this.here;
    let largest = 0;
    for (let index = 1; index < this.modes.length; index++)
      if (terms[index] > terms[largest]) largest = index;
    blocks.sums[start + FIRST_MODE + this.modes[largest]]++;
  }
}
