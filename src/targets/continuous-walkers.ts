import { acceptance } from "../core/chance.js";
import type { AdaptiveWalkers } from "../core/path.js";
import type { Random } from "../core/random.js";
import { StateWalkers } from "../core/walkers.js";
import type { Weight } from "../core/weight.js";
import type { ContinuousTarget, Point } from "./continuous.js";
import { withReplica } from "./fault.js";
import { RandomWalk, USUAL_SIZES } from "./random-walk.js";

/** Up to here, a step in all directions at once costs no more than a step along one. */
const FEW_DIMENSIONS = 4;

/** Random-walk Metropolis on a user's density. At beta = 0, a walker is drawn afresh from the reference. */
export class ContinuousWalkers extends StateWalkers<Point> implements AdaptiveWalkers<Point> {
  private readonly walk: RandomWalk;
  private readonly proposed: Point;
  private shapes: Float64Array[] = [];
  private rate = 0;
  /** A reference that is no factor of the target fades out along a ladder, so that every rung's law is proper. */
  private readonly fading: number;
  private readonly referenceRung: number;

  constructor(
    private readonly target: ContinuousTarget,
    beta: number,
    private readonly weights: readonly Weight[],
    capacity: number,
  ) {
    super(target, { rule: "metropolis", weights, capacity });
    this.walk = new RandomWalk(target.dimension);
    this.proposed = target.emptyPoint();
    this.referenceRung = weights.length > 1 && weights[0].beta === 0 ? 0 : -1;
    this.fading = target.reference.isFactor || weights.length === 1 ? 0 : 1 / beta;
  }

  override load(points: Point[]): void {
    super.load(points);
    for (const point of points) if (point[point.length - 1] === 0) this.addReference(point);
  }

  useProposals(shapes: Float64Array[], rate: number): void {
    this.shapes = shapes;
    this.rate = rate;
  }

  private addReference(point: Point): void {
    if (this.fading > 0) point[point.length - 1] = this.target.reference.logDensity(point);
  }

  override energy(walker: number): number {
    const point = this.states[walker];
    const energy = point[point.length - 2];
    return energy === Infinity ? energy : energy + this.fading * point[point.length - 1];
  }

  private redraw(point: Point, random: Random): void {
    this.target.reference.draw(point, random);
    this.target.evaluate(point, true);
    this.addReference(point);
  }

  private move(point: Point, rung: number, random: Random): void {
    const { proposed, fading } = this;
    const size = random.word() & 7;
    const isLearning = this.rate > 0 && size < USUAL_SIZES;
    if (isLearning || this.target.dimension <= FEW_DIMENSIONS)
      this.walk.propose(point, proposed, this.shapes[rung], size, random);
    else this.walk.proposeAlongColumn(point, proposed, this.shapes[rung], size, random);
    this.target.evaluate(proposed, rung < this.weights.length - 1 || this.rate > 0);
    if (fading > 0) this.addReference(proposed);
    const last = point.length - 1;
    const referenceChange = proposed[last] - point[last];
    const energyChange = proposed[last - 1] - point[last - 1] + fading * referenceChange;
    const logRatio =
      referenceChange + this.weights[rung].logRatio(point[last - 1] + fading * point[last], energyChange);
    if (isLearning) this.walk.learn(this.shapes[rung], acceptance(logRatio) || 0, this.rate);
    if (random.accept(logRatio)) for (let entry = 0; entry <= last; entry++) point[entry] = proposed[entry];
  }

  sweep(random: Random): number {
    const { states, assigned, target } = this;
    const before = target.evaluations;
    let walker = 0;
    try {
      for (; walker < states.length; walker++) {
        if (assigned[walker] === this.referenceRung) this.redraw(states[walker], random);
        else this.move(states[walker], assigned[walker], random);
      }
    } catch (error) {
      throw withReplica(error, assigned[walker]);
    }
    return target.evaluations - before;
  }
}
