import { acceptance } from "../../core/chance.js";
import type { ClassList } from "../../core/classes.js";
import type { Model } from "../../core/model.js";
import { copyState, type PackedState } from "../../core/packed-state.js";
import { type Bands, BandWeight, Boltzmann } from "../../core/weight.js";
import { ScriptedChance } from "../scripted-chance.js";
import { type BandChain, BandFlows, type FlowSink } from "./band-flows.js";
import { replayOperations, requireFewOutcomes, requireWithin } from "./limits.js";
import { boundBands, fromMetropolis, isPlainMetropolis, type LocalPart, localPart } from "./local-part.js";
import { orderedStart, requireClasses } from "./sectors.js";
import type { Subject } from "./subject.js";
import { isTempering, ladderOf } from "./tempering/ladder.js";
import { LadderFlows } from "./tempering/ladder-flows.js";

/** The classes that are skipped hold at most this share of the mass at their energy, and in practice far less. */
const NEGLIGIBLE = 1e-6;
/** About two minutes of one core. */
const MOST_OPERATIONS = 3e10;
const OPERATIONS_PER_PROPOSAL = 8;
/** A ladder keeps about a kilobyte for each. */
const MOST_CELLS = 1e6;

/** Closer than this to an edge, in band widths, only the model's exact arithmetic can say which band it is. */
const EDGE = 1e-6;

/** Adds one class after another to the flows between bands. */
class Projector<State extends PackedState> {
  private readonly topEnergy: number;
  private readonly bandsPerEnergy: number;
  private readonly perProposal: number;
  /** Of a Metropolis update whose weight is constant on each band. */
  private readonly bandLogWeights?: Float64Array;
  private readonly chance = new ScriptedChance();
  private readonly moved: State;

  constructor(
    private readonly model: Model<State>,
    private readonly part: LocalPart<State>,
    private readonly flows: FlowSink,
  ) {
    const { bands, stage } = part;
    this.topEnergy = bands.energyAt(0);
    this.bandsPerEnergy = bands.count / (this.topEnergy - bands.energyAt(bands.count));
    this.perProposal = stage.probability / (model.sites * model.move.alternatives);
    if (part.metropolis instanceof BandWeight) this.bandLogWeights = part.metropolis.bandLogWeights;
    this.moved = orderedStart(model);
  }

  /** Adds the classes with low < energy ≤ high. */
  addAll(classes: ClassList<State>, low: number, high: number): void {
    classes.forEach((state, logSize) => void this.add(state, logSize, low, high), low, high);
  }

  private add(state: State, logSize: number, low: number, high: number): void {
    const energy = this.model.energy(state);
    if (energy <= low || energy > high) return;
    const band = this.bandOf(energy);
    this.flows.addClass(band, logSize + this.part.logWeight(energy, state), energy);
    if (this.part.metropolis) this.addProposals(state, energy, band);
    else this.addReplays(state);
  }

  private bandOf(energy: number): number {
    const { bands } = this.part;
    const position = (this.topEnergy - energy) * this.bandsPerEnergy;
    const band = (position - EDGE) | 0;
    return band === ((position + EDGE) | 0) && band < bands.count ? band : bands.of(energy);
  }

  private addReplays(state: State): void {
    const { model, moved, chance } = this;
    const { stage, bands } = this.part;
    do {
      copyState(state, 0, moved, 0, state.length);
      stage.step(moved, chance);
      this.flows.addMove(bands.of(model.energy(moved)), stage.probability * chance.probability);
    } while (chance.rewind());
  }

  /** Only a proposal that lowers the energy can reach a later band, and a Boltzmann weight accepts each of those. */
  private addProposals(state: State, energy: number, band: number): void {
    const { bandLogWeights } = this;
    const { move, sites } = this.model;
    const { alternatives } = move;
    const groupSizes = move.groupSizes?.(state);
    const groups = groupSizes ? groupSizes.length : sites;
    for (let site = 0; site < groups; site++) {
      const probability = this.perProposal * (groupSizes ? groupSizes[site] : 1);
      if (probability === 0) continue;
      for (let alternative = 0; alternative < alternatives; alternative++) {
        const change = move.energyChange(state, site, alternative);
        if (change >= 0) continue;
        const target = this.bandOf(energy + change);
        if (target === band) continue;
        const accepted = bandLogWeights ? acceptance(bandLogWeights[target] - bandLogWeights[band]) : 1;
        this.flows.addMove(target, probability * accepted);
      }
    }
  }
}

/** The classes that matter, where they are far fewer than all. They must be asked for one thin shell at a time. */
function largeClasses<State>(
  model: Model<State>,
  beta: number,
): [ClassList<State>, shells: Bands] | undefined {
  const classes = requireClasses(model);
  const shells = model.bands?.();
  if (!shells || !classes.large) return undefined;
  // A shell has about count / shells classes, and their weights differ by the energy as well as the size.
  const thickness = shells.energyAt(0) - shells.energyAt(1);
  const large = classes.large(Math.log(classes.count / shells.count / NEGLIGIBLE) + beta * thickness);
  return large.count < classes.count / 2 ? [large, shells] : undefined;
}

/** The classes that a projection would visit, and the operations spent on each. */
export function projectionWork(subject: Subject): { classes: number; perClass: number } {
  const { model, beta } = subject;
  const { move, sites } = model;
  const like = orderedStart(model);
  const moves = Math.min(move.groupSizes?.(like).length ?? sites, sites) * move.alternatives;
  const isDirect = isPlainMetropolis(subject);
  const rungs = isTempering(subject.sampler) ? ladderOf(subject).length : 1;
  const perProposal = OPERATIONS_PER_PROPOSAL * (rungs > 1 ? 2 : 1);
  const perClass = moves * (isDirect ? perProposal : 2 * rungs * replayOperations(like.length));
  // Weights that do not come from beta come from a sum over every class.
  const classes =
    (isDirect && !subject.sampler.ignoresBeta && largeClasses(model, beta)?.[0]) || requireClasses(model);
  return { classes: classes.count, perClass };
}

export function requireAffordableProjection(subject: Subject): void {
  const { classes, perClass } = projectionWork(subject);
  requireWithin(MOST_OPERATIONS / perClass, classes, "classes");
  // A move of many sites has far more outcomes than there are proposals, and most from the ordered state.
  if (!isPlainMetropolis(subject))
    requireFewOutcomes(localPart(subject).stage, orderedStart(subject.model), classes);
  else if (isTempering(subject.sampler)) requireFewCells(subject, classes);
}

function requireFewCells(subject: Subject, classes: number): void {
  const bands = boundBands(subject);
  const cells = bands.count + subject.beta * (bands.energyAt(0) - bands.energyAt(bands.count));
  requireWithin(MOST_CELLS, Math.min(cells, classes), "cells of energy");
}

function project<State extends PackedState>(
  model: Model<State>,
  part: LocalPart<State>,
  flows: FlowSink,
): void {
  const projector = new Projector(model, part, flows);
  const { metropolis } = part;
  const [large, shells] = (metropolis instanceof Boltzmann && largeClasses(model, metropolis.beta)) || [];
  if (large && shells) {
    const edge = (shell: number): number =>
      shell === 0 ? Infinity : shell === shells.count ? -Infinity : shells.energyAt(shell);
    for (let shell = 0; shell < shells.count; shell++) projector.addAll(large, edge(shell + 1), edge(shell));
  } else projector.addAll(requireClasses(model), -Infinity, Infinity);
}

/** Projects a reversible stage onto the bands, one class at a time and without storing any. */
export function projectOnBands<State extends PackedState>(
  model: Model<State>,
  part: LocalPart<State>,
): BandChain {
  const flows = new BandFlows(part.bands.count);
  project(model, part, flows);
  return flows.finish();
}

/** Projects the Metropolis chains of all rungs at once. */
export function projectLadder(subject: Subject): LadderFlows {
  const part = fromMetropolis(subject, { weight: new Boltzmann(subject.beta) });
  const flows = new LadderFlows(part.bands, ladderOf(subject));
  project(subject.model, { ...part, logWeight: () => 0 }, flows);
  return flows;
}
