import { acceptance } from "../core/chance.js";

import type { Model } from "../core/model.js";
import { ProposalTally } from "../core/proposal-tally.js";
import type { Random } from "../core/random.js";
import { StateWalkers, sweepLength, type WalkersRequest } from "../core/walkers.js";
import type { Bands, Weight } from "../core/weight.js";
import { type AcceptanceRule, BINS, binEdges, heatBath } from "./acceptance-tables.js";

/** Enough to pick one of the bins. */
const DIGIT_BITS = 10;

/**
 * Decides moves under any weight without an exponential. The first digit of a uniform number settles nearly
 * every move against a table of log ratios; only on a tie is the probability worked out and more drawn.
 */
export class Referee {
  private readonly thresholds: Float64Array;

  private weight!: Weight;
  private isBoltzmann = false;
  private beta = 0;
  private band = 0;

  constructor(
    private readonly chance: AcceptanceRule,
    private readonly bands?: Bands,
    private readonly tally?: ProposalTally,
  ) {
    this.thresholds = binEdges(chance);
  }

  /** Starts to follow a walker. */
  follow(weight: Weight, energy: number): void {
    this.weight = weight;
    this.isBoltzmann = weight.beta !== undefined && !this.bands;
    this.beta = weight.beta ?? 0;
    this.band = this.bands?.of(energy) ?? 0;
  }

  /** Whether the walker moves from one finite energy to another. */
  accepts(energy: number, proposed: number, random: Random): boolean {
    if (this.isBoltzmann) return this.decide(this.beta * (energy - proposed), random);
    const { bands, band, tally, weight } = this;
    if (!bands) return this.decide(weight.logRatio(energy, proposed - energy), random);
    const target = bands.of(proposed);
    if (tally) tally.counts[tally.index(band, target)]++;
    const table = weight.bandLogWeights;
    const logRatio = table ? table[target] - table[band] : weight.logRatio(energy, proposed - energy);
    const isAccepted = this.decide(logRatio, random);
    if (isAccepted) this.band = target;
    return isAccepted;
  }

  /** Notes a proposal of a forbidden state. */
  forbid(): void {
    const { tally, band } = this;
    if (tally) tally.counts[tally.index(band, band)]++;
  }

  private decide(logRatio: number, random: Random): boolean {
    const digit = random.word() >>> (32 - DIGIT_BITS);
    if (logRatio >= this.thresholds[digit + 1]) return true;
    return logRatio >= this.thresholds[digit] && random.uniform() < this.chance(logRatio) * BINS - digit;
  }
}

export interface LoopModel<State> extends Model<State> {
  bands(count?: number): Bands;
  /** Proposes so many moves at random sites, and makes those that the referee accepts. */
  update(state: State, proposals: number, referee: Referee, random: Random): void;
}

/** Walkers for a model that has its own loop over proposals, and leaves the decisions to a referee. */
export class RuledWalkers<State> extends StateWalkers<State> {
  /** With two values to a site, Glauber's rule is a move like any other. */
  static suits({ move }: Pick<Model, "move">, { rule }: WalkersRequest): boolean {
    return rule === "metropolis" || (rule === "glauber" && move.alternatives === 1);
  }

  private readonly referee: Referee;
  private readonly tally?: ProposalTally;
  private readonly weights: readonly Weight[];

  private readonly rule: string;

  constructor(
    protected override readonly model: LoopModel<State>,
    request: WalkersRequest,
  ) {
    super(model, request);
    const { rule, weights, tally } = request;
    this.rule = rule;
    const bands = tally || weights.some((weight) => weight.bandLogWeights) ? model.bands() : undefined;
    this.weights = weights;
    this.tally = tally ? new ProposalTally(bands as Bands) : undefined;
    this.referee = new Referee(rule === "glauber" ? heatBath : acceptance, bands, this.tally);
  }

  sweep(random: Random): number {
    const { model, states, referee } = this;
    let updates = 0;
    for (let walker = 0; walker < states.length; walker++) {
      const proposals = sweepLength(model, this.rule, random);
      referee.follow(this.weights[this.assigned[walker]], model.energy(states[walker]));
      model.update(states[walker], proposals, referee, random);
      updates += proposals;
    }
    return updates;
  }

  override unload(proposalCounts?: Float64Array): void {
    if (proposalCounts) this.tally?.moveTo(proposalCounts);
  }
}
