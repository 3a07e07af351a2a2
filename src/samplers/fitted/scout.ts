import { acceptance } from "../../core/chance.js";
import { cholesky } from "../../core/cholesky.js";
import type { Random } from "../../core/random.js";
import type { ContinuousTarget, Point } from "../../targets/continuous.js";
import { RandomWalk, stepPerDeviation } from "../../targets/random-walk.js";
import { bulkDistance, type Component, covarianceOf, logVolume } from "./component.js";
import type { Mixture } from "./mixture.js";

const LEARNING_RATE = 0.7;
const MOST_WINDOWS = 40;
const CHECK_INTERVAL = 4;
/** A point whose density is no more than this far above the fit's, in nats, holds no news. */
const EXPLAINED_WITHIN = 1.5;
const GENTLE_FALL = 0.5;
const RECENT_TRIES = 256;
const WIDEST_STRETCH = 300;
/** The most tries spent on one start, and the most finds kept in a round. */
const MOST_TRIES = 4096;
const MOST_FINDS = 64;

export interface Find extends Component {
  /** The log of the unnormalised target at the mean, had the bump been normal. */
  logPeak: number;
}

/** Picks a start, then walks uphill while learning the shape of the place, until it is known or has settled. */
export interface Scout {
  point: Point;
  shape: Float64Array;
  /** Starts still to try. At 0 the scout is walking. */
  triesLeft: number;
  /** The best start's fall from the highest peak, as a share of the fall that the fit predicts. */
  leastFall: number;
  steps: number;
  /** Sums over the present window of steps: of the coordinates, then of the log target. */
  sums: Float64Array;
  lastLogTarget: number;
  lastSize: number;
  trips: number;
  /** Starts drawn from the reference, in all rounds. */
  referenceTries: number;
  finds: Find[];
  /** Whether the present climb began at a draw from the reference. */
  isBlind?: boolean;
  /** For each component, how many such climbs ended there in this round. */
  arrivals?: Float64Array;
  /** The share of recent draws from the reference at which the density had fallen far less than normals would. */
  gentleShare?: number;
}

export function newScout(target: ContinuousTarget, start: Point): Scout {
  const sums = new Float64Array(target.dimension + 1);
  const walking = { triesLeft: 0, leastFall: Infinity, steps: 0, lastLogTarget: -Infinity, lastSize: 0 };
  return {
    point: start.slice(),
    shape: target.initialShape(),
    sums,
    ...walking,
    trips: 0,
    referenceTries: 0,
    finds: [],
  };
}

export function isExplained(mixture: Mixture, point: Float64Array, logTarget: number): boolean {
  const index = mixture.likeliest(point);
  const isNear = mixture.distances[index] < bulkDistance(mixture.components[0].mean.length);
  return isNear && logTarget < mixture.predicted(index) + EXPLAINED_WITHIN;
}

export class Scouting {
  private readonly walk: RandomWalk;
  private readonly proposed: Point;
  private readonly window: number;
  private readonly peak: number;

  /** There is no mixture before the first find. */
  constructor(
    private readonly target: ContinuousTarget,
    private readonly beta: number,
    private readonly mixture?: Mixture,
  ) {
    const { dimension } = target;
    this.walk = new RandomWalk(dimension);
    this.proposed = target.emptyPoint();
    this.window = 40 + 20 * dimension + 4 * dimension ** 2;
    this.peak = mixture?.peak() ?? 0;
  }

  /** Makes about one evaluation of the density. */
  step(scout: Scout, random: Random): void {
    if (scout.triesLeft > 0) this.tryStart(scout, random);
    else this.climb(scout, random);
  }

  /** A start is promising if the density there is far higher than the known modes can account for. */
  private tryStart(scout: Scout, random: Random): void {
    const { target, mixture, proposed } = this;
    const isBlind = !mixture || random.below(target.reference.isFactor ? 8 : 2) > 0;
    if (!isBlind) {
      const index = random.below(mixture.count);
      mixture.displace(
        mixture.components[index].mean,
        proposed,
        index,
        WIDEST_STRETCH ** random.uniform(),
        random,
      );
    } else {
      target.reference.draw(proposed, random);
      scout.referenceTries++;
    }
    target.evaluate(proposed, true);
    const logTarget = target.logTarget(proposed, this.beta);
    if (logTarget > -Infinity) {
      const predictedFall = mixture ? this.peak - mixture.predicted(mixture.likeliest(proposed)) : 0;
      const margin = bulkDistance(target.dimension);
      const fall = (this.peak - logTarget + margin) / (predictedFall + margin);
      if (mixture && isBlind) {
        const share = scout.gentleShare ?? 0;
        scout.gentleShare = share + (Number(fall < GENTLE_FALL) - share) / RECENT_TRIES;
      }
      if (fall < scout.leastFall) {
        scout.leastFall = fall;
        scout.isBlind = isBlind;
        scout.point.set(proposed);
      }
    }
    if (--scout.triesLeft > 0) return;
    if (scout.leastFall === Infinity) scout.triesLeft = 1;
    else if (mixture) {
      // Short first steps keep the scout in the basin that it starts in.
      scout.shape = mixture.components[mixture.likeliest(scout.point)].factor.map(
        (entry) => (entry * stepPerDeviation(target.dimension)) / 2,
      );
    }
  }

  private climb(scout: Scout, random: Random): void {
    const { target, proposed, beta, mixture } = this;
    const { point, sums } = scout;
    this.walk.propose(point, proposed, scout.shape, 0, random);
    target.evaluate(proposed, true);
    const logRatio = target.logTarget(proposed, beta) - target.logTarget(point, beta);
    this.walk.learn(scout.shape, acceptance(logRatio), LEARNING_RATE);
    if (random.accept(logRatio)) point.set(proposed);

    const logTarget = target.logTarget(point, beta);
    for (let axis = 0; axis < target.dimension; axis++) sums[axis] += point[axis];
    sums[target.dimension] += logTarget;
    if (++scout.steps % this.window === 0) this.endWindow(scout, random);
    else if (mixture && scout.steps % CHECK_INTERVAL === 0 && isExplained(mixture, point, logTarget))
      this.restart(scout, random);
  }

  private endWindow(scout: Scout, random: Random): void {
    const { dimension } = this.target;
    const means = scout.sums.map((sum) => sum / this.window);
    const size = Math.log(scout.shape.reduce((sum, entry) => sum + entry * entry, 0)) / 2;
    const hasSettled =
      means[dimension] - scout.lastLogTarget < 1 + Math.sqrt(dimension) / 2 &&
      Math.abs(size - scout.lastSize) < 1;
    scout.sums.fill(0);
    scout.lastLogTarget = means[dimension];
    scout.lastSize = size;
    if (!hasSettled && scout.steps < MOST_WINDOWS * this.window) return;

    const find = this.describe(scout, means.subarray(0, dimension), means[dimension]);
    if (Number.isFinite(find.logMass)) scout.finds.push(find);
    scout.finds = scout.finds.sort((first, second) => second.logMass - first.logMass).slice(0, MOST_FINDS);
    this.restart(scout, random);
  }

  /** The bump that the scout's steps suggest, around a place whose draws have this mean log target. */
  describe({ shape }: Scout, mean: Float64Array, meanLogTarget: number): Find {
    const { dimension } = this.target;
    const factor = cholesky(covarianceOf(shape, 1 / stepPerDeviation(dimension)));
    const logPeak = meanLogTarget + dimension / 2;
    return { mean: mean.slice(0, dimension), factor, logPeak, logMass: logPeak + logVolume(factor) };
  }

  /** Some starts are among the first points tried, and some the best of thousands. */
  private restart(scout: Scout, random: Random): void {
    const { mixture } = this;
    if (mixture && scout.isBlind && scout.arrivals) {
      scout.arrivals[mixture.likeliest(scout.point)]++;
    }
    const most = mixture ? Math.min(8 * this.window, MOST_TRIES) : 1;
    scout.triesLeft = Math.ceil(most ** Math.sqrt(random.uniform()));
    scout.leastFall = Infinity;
    scout.steps = 0;
    scout.lastLogTarget = -Infinity;
    scout.sums.fill(0);
    scout.trips++;
  }
}
