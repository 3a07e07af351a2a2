import { acceptance } from "../core/chance.js";
import type { LocalRule } from "../core/local-step.js";
import type { Model } from "../core/model.js";
import { ProposalTally } from "../core/proposal-tally.js";
import type { Random } from "../core/random.js";
import { StateWalkers, type WalkersRequest } from "../core/walkers.js";
import type { Bands, Weight } from "../core/weight.js";

const DIGIT_BITS = 10;
const DIGIT_BASE = 2 ** DIGIT_BITS;

/** The chance of a move, and its inverse. With two values to a site, Glauber's rule is a move like any other. */
const RULES = {
  metropolis: { chance: acceptance, logRatioFor: Math.log },
  glauber: {
    chance: (logRatio: number): number => 1 / (1 + Math.exp(-logRatio)),
    logRatioFor: (chance: number): number => Math.log(chance / (1 - chance)),
  },
};

/**
 * Decides moves under any weight without an exponential. The first digit of a uniform number settles nearly
 * every move against a table of log ratios; only on a tie is the probability worked out and more drawn.
 */
export class Referee {
  private readonly thresholds: Float64Array;
  private readonly chance: (logRatio: number) => number;
  private weight!: Weight;
  private isBoltzmann = false;
  private beta = 0;
  private band = 0;

  constructor(
    rule: LocalRule,
    private readonly bands?: Bands,
    private readonly tally?: ProposalTally,
  ) {
    const { chance, logRatioFor } = RULES[rule];
    this.chance = chance;
    this.thresholds = new Float64Array(DIGIT_BASE + 1).map((_, digit) => logRatioFor(digit / DIGIT_BASE));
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
    return logRatio > this.thresholds[digit] && random.uniform() < this.chance(logRatio) * DIGIT_BASE - digit;
  }
}

export interface LoopModel<State> extends Model<State> {
  bands(count?: number): Bands;
  /** Proposes so many moves at random sites, and makes those that the referee accepts. */
  update(state: State, proposals: number, referee: Referee, random: Random): void;
}

/** Walkers for a model that has its own loop over proposals, and leaves the decisions to a referee. */
export class RuledWalkers<State> extends StateWalkers<State> {
  static ifSuited<State>(model: LoopModel<State>, request: WalkersRequest): RuledWalkers<State> | undefined {
    const { rule } = request;
    const isSuited = rule === "metropolis" || (rule === "glauber" && model.move.alternatives === 1);
    return isSuited ? new RuledWalkers(model, request, rule) : undefined;
  }

  private readonly referee: Referee;
  private readonly tally?: ProposalTally;
  private readonly weights: readonly Weight[];

  private constructor(
    protected override readonly model: LoopModel<State>,
    request: WalkersRequest,
    rule: LocalRule,
  ) {
    super(model, request);
    const { weights, tally } = request;
    const bands = tally || weights.some((weight) => weight.bandLogWeights) ? model.bands() : undefined;
    this.weights = weights;
    this.tally = tally ? new ProposalTally(bands as Bands) : undefined;
    this.referee = new Referee(rule, bands, this.tally);
  }

  sweep(random: Random): number {
    const { model, states, referee } = this;
    let updates = 0;
    for (let walker = 0; walker < states.length; walker++) {
      // Were every flip accepted, sweeps of one length would see states of one parity only.
      const proposals = model.sites + (random.word() & 1);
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
