import { logSumExp } from "../../core/log-space.js";
import type { Model } from "../../core/model.js";
import { ProposalTally } from "../../core/proposal-tally.js";
import type { Random } from "../../core/random.js";
import { emptyPool, restoreState, type StatePool, storeState } from "../../core/state-pool.js";
import { cachedUrns, Urn } from "../../core/urn.js";
import { StateWalkers, type Walkers, type WalkersRequest, walkersFor } from "../../core/walkers.js";
import { type Bands, Boltzmann } from "../../core/weight.js";
import type { Rung } from "./energy-law.js";
import { hasSlowModes } from "./pace.js";

/** One sweep in so many is local. Only those tally proposals, and pass freely beyond infinite temperature. */
const LOCAL_ONE_IN = { tallying: 3, measuring: 16 };

/** That of a cubic lattice. Reach grows with a site's bonds, and a cluster sweep pays for every bond. */
const LONGEST_REACH = 7;

/** Whether domains hold up local moves, and the model has a tuned loop that moves them whole. */
export function gainsFromClusters(model: Model, { reach }: Bands): boolean {
  if (!hasSlowModes(model) || !model.clusterStep || reach > LONGEST_REACH) return false;
  const request: WalkersRequest = { rule: "swendsen-wang", weights: [new Boltzmann(1)], capacity: 1 };
  return model.walkers?.(request) !== undefined;
}

/**
 * Swendsen–Wang sweeps as proposals under a weight W of the energy. A sweep at a rung is reversible for that rung's
 * law p. If the rung is drawn in proportion to p(E), and M is the sum of all the p, then accepting by the ratio of
 * W / M keeps W. Since M is nearly flat too, most sweeps are accepted.
 */
export class FlatClusterWalkers<State> extends StateWalkers<State> {
  private readonly local: Walkers<State>;
  private readonly clusters: Walkers<State>;
  private readonly rungsAt: (energy: number) => { urn: Urn; logSum: number };
  private readonly tally?: ProposalTally;
  private before?: StatePool;

  constructor(
    model: Model<State>,
    private readonly request: WalkersRequest,
    ladder: Rung[],
    beta: number,
  ) {
    super(model, request);
    const weights = ladder.map((rung) => new Boltzmann(rung.beta));
    const rungs = ladder.map((rung) => ({ shift: rung.beta - beta, logZ: rung.logZ }));
    this.local = walkersFor(model, { ...request, capacity: 1 });
    this.clusters = walkersFor(model, { rule: "swendsen-wang", weights, capacity: 1 });
    this.tally = request.tally && model.bands ? new ProposalTally(model.bands()) : undefined;
    this.rungsAt = cachedUrns((energy) => {
      const logTerms = rungs.map(({ shift, logZ }) => -shift * energy - logZ);
      return { urn: new Urn(logTerms), logSum: logSumExp(logTerms) - beta * energy };
    }, 2);
  }

  sweep(random: Random): number {
    let updates = 0;
    for (let walker = 0; walker < this.states.length; walker++) {
      const isLocal = random.below(this.tally ? LOCAL_ONE_IN.tallying : LOCAL_ONE_IN.measuring) === 0;
      updates += isLocal ? this.sweepLocally(walker, random) : this.propose(walker, random);
    }
    return updates;
  }

  private sweepLocally(walker: number, random: Random): number {
    this.local.load([this.states[walker]]);
    this.local.assign(0, this.assigned[walker]);
    const updates = this.local.sweep(random);
    this.local.unload(this.tally?.counts);
    return updates;
  }

  private propose(walker: number, random: Random): number {
    const { model, clusters } = this;
    const state = this.states[walker];
    const energy = model.energy(state);
    const { urn, logSum } = this.rungsAt(energy);
    this.before ??= emptyPool(state, 1);
    storeState(this.before, 0, state);
    clusters.load([state]);
    clusters.assign(0, random.fromUrn(urn));
    const updates = clusters.sweep(random);
    clusters.unload();
    const proposed = model.energy(state);
    const logRatio = this.request.weights[this.assigned[walker]].logRatio(energy, proposed - energy);
    if (!random.accept(logRatio - this.rungsAt(proposed).logSum + logSum))
      restoreState(this.before, 0, state);
    return updates;
  }

  override unload(proposalCounts?: Float64Array): void {
    if (proposalCounts) this.tally?.moveTo(proposalCounts);
  }
}
