import type { Chance } from "../../../core/chance.js";
import type { PackedState } from "../../../core/packed-state.js";
import type { Stage } from "../../../core/sampler.js";
import { randomSwaps } from "../../../samplers/tempering/exchanges.js";
import { Rungs } from "../../../samplers/tempering/rungs.js";
import type { ListedChain, ListedSpace, SectorSpace } from "../state-space.js";
import type { Subject } from "../subject.js";
import { ladderOf, localStages } from "./ladder.js";

/** The share of steps given to local moves rather than swaps. Each kind holds in half of its own. */
export const LOCAL_SHARE = 1 / 2;

/** For each rung, the index of its replica's state in a sector. */
type Replicas = Int32Array;

/** A state of the sector on every rung. Swaps keep the functions that have its symmetry in each replica. */
class ReplicaSpace<State extends PackedState> implements ListedSpace<State, Replicas> {
  readonly size: number;
  readonly logSizes: Float64Array;
  private readonly replicas: Replicas;

  constructor(
    private readonly single: SectorSpace<State>,
    rungs: number,
  ) {
    this.size = single.size ** rungs;
    this.replicas = new Int32Array(rungs);
    this.logSizes = this.sumOverRungs((state) => single.logSizes[state]);
  }

  sumOverRungs(term: (state: number, rung: number) => number): Float64Array {
    return new Float64Array(this.size).map((_, index) =>
      this.load(index).reduce((sum, state, rung) => sum + term(state, rung), 0),
    );
  }

  load(index: number): Replicas {
    const { replicas, single } = this;
    for (let rung = 0, rest = index; rung < replicas.length; rung++) {
      replicas[rung] = rest % single.size;
      rest = (rest - replicas[rung]) / single.size;
    }
    return replicas;
  }

  locate(replicas: Replicas): number {
    return 1 + replicas.reduceRight((index, state) => index * this.single.size + state, 0);
  }

  targetState(index: number): State {
    return this.single.load(this.load(index)[this.replicas.length - 1]);
  }

  startAt(state: State): number {
    return this.locate(this.replicas.fill(this.single.startAt(state))) - 1;
  }
}

/** Hold half the time; else, at even odds, try to swap a random pair of neighbours or update a random rung. */
export function parallelTemperingChain<State extends PackedState>(
  subject: Subject<State>,
  single: SectorSpace<State>,
): ListedChain<State, Replicas> {
  const betas = ladderOf(subject);
  const rungs = new Rungs(betas);
  const updates = localStages(subject.model, subject.options.move, betas);
  const swap = randomSwaps(rungs, 1);
  const { energies } = single;
  const counts = new Float64Array(rungs.count - 1);

  const step = (replicaOn: Replicas, chance: Chance): void => {
    if (chance.below(1 / LOCAL_SHARE) > 0) {
      swap({ replicaOn, energies, tried: counts, taken: counts }, 0, chance);
      return;
    }
    const rung = chance.below(rungs.count);
    const state = single.load(replicaOn[rung]);
    updates[rung].step(state, chance);
    replicaOn[rung] = single.locate(state) - 1;
  };
  const stage: Stage<Replicas> = { probability: 1 / 2, step };
  const space = new ReplicaSpace(single, rungs.count);
  const logWeights = space.sumOverRungs(
    (state, rung) => single.logSizes[state] + rungs.logWeight(rung, energies[state]),
  );
  return { space, stages: [stage], logWeights };
}
