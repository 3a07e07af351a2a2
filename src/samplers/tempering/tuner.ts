import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import { isTarget, type Path } from "../../core/path.js";
import type { SamplerOptions, Tuner } from "../../core/sampler.js";
import { requireAscending, requireInteger } from "../../core/validate.js";
import { LANES } from "../local.js";
import { guessLogRatios, median } from "./bridge.js";
import { type Ensemble, ensembleOf, freshCounters, type LadderTuning, sampledEnergies } from "./ensemble.js";
import { Rungs } from "./rungs.js";
import { gapWidths, respace } from "./spacing.js";

const MOST_TUNED_RUNGS = 64;
const MOST_RUNGS = 512;
/** Tuning may end once gaps differ in width by less than this. */
const EVEN_ENOUGH = 0.2;
const LEAST_ROUND = 256;

/** Learns the ladder, its rings and the local proposals from rounds of parallel tempering. */
export class LadderTuner<State> implements Tuner<LadderTuning, Ensemble<State>> {
  readonly firstRound: number;
  readonly initial: LadderTuning;
  private readonly fixedBetas: boolean;
  private readonly fixedCount: boolean;
  private readonly fixedRings: boolean;

  /** `wantedWidth` is the swap rejection rate to aim for. Rings are cut so many rungs apart. */
  constructor(
    private readonly model: Model<State>,
    private readonly path: Path<State>,
    beta: number,
    { betas, rungs, rings }: SamplerOptions,
    private readonly wantedWidth: number,
    private readonly rungsPerRing = 1,
  ) {
    if (betas !== undefined && rungs !== undefined)
      throw new InputError("give either betas or rungs, not both");
    this.fixedBetas = betas !== undefined || beta === 0;
    this.fixedCount = rungs !== undefined;
    this.fixedRings = rings !== undefined;
    this.firstRound = isTarget(model) ? 64 : 8;

    const count = requireInteger("rungs", rungs ?? LANES, 2, MOST_RUNGS);
    const evenly = Array.from(
      { length: beta === 0 ? 0 : count - 1 },
      (_, rung) => (beta * rung) / (count - 1),
    );
    const hotter = requireAscending("betas", betas ?? evenly, MOST_RUNGS).filter((value) => value !== beta);
    if (hotter.some((value) => value < 0 || value > beta))
      throw new InputError(`betas must lie from 0 to beta, ${beta}`);
    const ringEdges = requireAscending("rings", rings ?? [], MOST_RUNGS);
    this.initial = { betas: [...hotter, beta], ringEdges, rate: 0, roundDraws: 0 };
  }

  start(state: State): Ensemble<State> {
    const { betas } = this.initial;
    const proposals = betas.flatMap(() => (this.path.initialProposal ? [this.path.initialProposal()] : []));
    return ensembleOf(
      this.model,
      betas.map(() => structuredClone(state)),
      proposals,
    );
  }

  /** Each new rung takes a copy from the nearest old one that is no hotter, whose state it is sure to allow. */
  private moveTo(ensemble: Ensemble<State>, old: number[], betas: number[]): void {
    const sources = betas.map((beta) => old.findIndex((other) => other >= beta));
    const states = sources.map((rung) => structuredClone(ensemble.states[ensemble.replicaOn[rung]]));
    const proposals =
      ensemble.proposals.length > 0 ? sources.map((rung) => ensemble.proposals[rung].slice()) : [];
    Object.assign(ensemble, ensembleOf(this.model, states, proposals));
  }

  beginRound(
    { nextBetas, ...tuning }: LadderTuning,
    ensembles: Ensemble<State>[],
    draws: number,
  ): LadderTuning {
    const betas = nextBetas ?? tuning.betas;
    for (const ensemble of ensembles) {
      if (nextBetas) this.moveTo(ensemble, tuning.betas, betas);
      else Object.assign(ensemble, freshCounters(this.model, betas.length));
    }
    const rate = Math.min(Math.sqrt((32 * (ensembles[0].proposals[0]?.length ?? 0)) / draws), 1);
    return { ...tuning, betas, rate, roundDraws: draws };
  }

  private rungCountFor(totalWidth: number, present: number): number {
    if (this.fixedCount) return present;
    const needed = Math.max(Math.ceil(totalWidth / this.wantedWidth) + 1, 3);
    // Kernels sweep a whole vector of replicas for the price of one.
    const rounded = isTarget(this.model) ? needed : LANES * Math.ceil(needed / LANES);
    return Math.min(rounded, 2 * present, MOST_TUNED_RUNGS);
  }

  endRound(tuning: LadderTuning, ensembles: Ensemble<State>[]): { tuning: LadderTuning; settled: boolean } {
    const { betas, roundDraws } = tuning;
    const shapeEntries = ensembles[0].proposals[0]?.length ?? 0;
    const isLongEnough = roundDraws >= LEAST_ROUND * (isTarget(this.model) ? 8 + shapeEntries : 1);
    if (this.fixedBetas) return { tuning, settled: isLongEnough };

    const energies = sampledEnergies(ensembles);
    const widths = gapWidths(new Rungs(betas), betas, energies);
    const total = widths.reduce((sum, width) => sum + width);
    const count = this.rungCountFor(total, betas.length);
    const isEven = Math.max(...widths) < total / widths.length + EVEN_ENOUGH;
    const settled = isLongEnough && isEven && Math.abs(count - betas.length) <= 1 + betas.length / 4;
    return { tuning: { ...tuning, nextBetas: respace(betas, widths, count, energies[0]) }, settled };
  }

  /** Keeps the ladder of the last round, which the samples describe. */
  freeze({ betas, ringEdges, roundDraws }: LadderTuning, ensembles: Ensemble<State>[]): LadderTuning {
    if (betas.length === 1) return { betas, ringEdges, roundDraws, rate: 0, logRatios: [] };
    const energies = sampledEnergies(ensembles);
    const isCut = (_: unknown, rung: number): boolean => (betas.length - rung) % this.rungsPerRing === 0;
    const medians = energies.filter(isCut).map(median).filter(Number.isFinite);
    return {
      betas,
      ringEdges: this.fixedRings ? ringEdges : [...new Set(medians)].sort((first, second) => first - second),
      roundDraws,
      rate: 0,
      logRatios: guessLogRatios(new Rungs(betas), energies),
    };
  }
}
