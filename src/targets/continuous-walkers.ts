import { acceptance } from "../core/chance.js";
import { copyState } from "../core/packed-state.js";
import type { AdaptiveWalkers } from "../core/path.js";
import type { Random } from "../core/random.js";
import { StateWalkers } from "../core/walkers.js";
import type { Weight } from "../core/weight.js";
import type { ContinuousTarget, Point } from "./continuous.js";
import { withReplica } from "./fault.js";
import { RandomWalk } from "./random-walk.js";

/** One shape cannot suit modes of different widths, so some steps are stretched or shrunk. */
const STRETCHES = Float64Array.of(1, 1, 1, 1, 1, 3, 1 / 3, 1 / 12);

/** Random-walk Metropolis on a user's density. At beta = 0, a walker is drawn afresh from the reference. */
export class ContinuousWalkers extends StateWalkers<Point> implements AdaptiveWalkers<Point> {
  private readonly walk: RandomWalk;
  private readonly proposed: Point;
  private shapes: Float64Array[] = [];
  private rate = 0;

  constructor(
    private readonly target: ContinuousTarget,
    private readonly weights: readonly Weight[],
    capacity: number,
    private readonly pathEnergy: (point: Point) => number,
  ) {
    super(target, { rule: "metropolis", weights, capacity });
    this.walk = new RandomWalk(target.dimension);
    this.proposed = target.emptyPoint();
  }

  useProposals(shapes: Float64Array[], rate: number): void {
    this.shapes = shapes;
    this.rate = rate;
  }

  override energy(walker: number): number {
    return this.pathEnergy(this.states[walker]);
  }

  private move(point: Point, rung: number, random: Random): void {
    const { target, proposed } = this;
    const weight = this.weights[rung];
    if (weight.beta === 0 && rung < this.weights.length - 1) {
      target.reference.draw(point, random);
      target.evaluate(point, true);
      return;
    }
    const stretch = STRETCHES[random.word() & 7];
    this.walk.propose(point, proposed, this.shapes[rung], stretch, random);
    target.evaluate(proposed, rung < this.weights.length - 1 || this.rate > 0);
    const last = point.length - 1;
    const energy = this.pathEnergy(point);
    const logRatio =
      proposed[last] - point[last] + weight.logRatio(energy, this.pathEnergy(proposed) - energy);
    if (this.rate > 0 && stretch === 1)
      this.walk.learn(this.shapes[rung], acceptance(logRatio) || 0, this.rate);
    if (random.accept(logRatio)) copyState(proposed, 0, point, 0, point.length);
  }

  sweep(random: Random): number {
    const { states, assigned, target } = this;
    const before = target.evaluations;
    let walker = 0;
    try {
      for (; walker < states.length; walker++) this.move(states[walker], assigned[walker], random);
    } catch (error) {
      throw withReplica(error, assigned[walker]);
    }
    return target.evaluations - before;
  }
}
