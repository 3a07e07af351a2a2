import { acceptance } from "../../core/chance.js";
import type { ClassList } from "../../core/classes.js";
import type { Model } from "../../core/model.js";
import { copyState, type PackedState } from "../../core/packed-state.js";
import type { Bands, Weight } from "../../core/weight.js";
import { ScriptedChance } from "../scripted-chance.js";
import { type BandChain, BandFlows } from "./band-flows.js";
import { replayOperations, requireWithin } from "./limits.js";
import { isPlainMetropolis, type LocalPart } from "./local-part.js";
import { orderedStart, requireClasses } from "./sectors.js";
import type { Subject } from "./subject.js";

/** The classes that are skipped hold less than this share of the mass at their energy. */
const NEGLIGIBLE = 1e-8;
/** About two minutes of one core. */
const MOST_OPERATIONS = 3e10;
const OPERATIONS_PER_PROPOSAL = 8;

type AddMoves<State> = (state: State, energy: number) => void;

/** Metropolis proposals, straight from the model's move. Only those that lower the energy reach a later band. */
function proposals<State>(model: Model<State>, part: LocalPart<State>, weight: Weight, flows: BandFlows) {
  const { move, sites } = model;
  const { alternatives } = move;
  const { bands } = part;
  const perProposal = part.stage.probability / (sites * alternatives);
  return (state: State, energy: number): void => {
    const groupSizes = move.groupSizes?.(state);
    for (let site = 0; site < (groupSizes ? groupSizes.length : sites); site++) {
      const proposed = perProposal * (groupSizes ? groupSizes[site] : 1);
      if (proposed === 0) continue;
      for (let alternative = 0; alternative < alternatives; alternative++) {
        const change = move.energyChange(state, site, alternative);
        if (change >= 0) continue;
        flows.addMove(bands.of(energy + change), proposed * acceptance(weight.logRatio(energy, change)));
      }
    }
  };
}

function replays<State extends PackedState>(model: Model<State>, part: LocalPart<State>, flows: BandFlows) {
  const { stage, bands } = part;
  const chance = new ScriptedChance();
  const moved = orderedStart(model);
  return (state: State): void => {
    do {
      copyState(state, 0, moved, 0, state.length);
      stage.step(moved, chance);
      flows.addMove(bands.of(model.energy(moved)), stage.probability * chance.probability);
    } while (chance.rewind());
  };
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

export function requireAffordableProjection(subject: Subject): void {
  const { model, beta } = subject;
  const { move, sites } = model;
  const like = orderedStart(model);
  const moves = Math.min(move.groupSizes?.(like).length ?? sites, sites) * move.alternatives;
  const isDirect = isPlainMetropolis(subject);
  const perClass = moves * (isDirect ? OPERATIONS_PER_PROPOSAL : 2 * replayOperations(like.length));
  const classes = (isDirect && largeClasses(model, beta)?.[0]) || requireClasses(model);
  requireWithin(MOST_OPERATIONS / perClass, classes.count, "classes");
}

/** Projects a reversible stage onto the bands, one class at a time and without storing any. */
export function projectOnBands<State extends PackedState>(
  model: Model<State>,
  part: LocalPart<State>,
): BandChain {
  const { bands, logWeight, metropolisWeight } = part;
  const flows = new BandFlows(bands.count);
  const addMoves: AddMoves<State> = metropolisWeight
    ? proposals(model, part, metropolisWeight, flows)
    : replays(model, part, flows);

  const addShell = (classes: ClassList<State>, low: number, high: number): void => {
    const add = (state: State, logSize: number): void => {
      const energy = model.energy(state);
      if (energy <= low || energy > high) return;
      flows.addClass(bands.of(energy), logSize + logWeight(energy));
      addMoves(state, energy);
    };
    classes.forEach(add, low, high);
  };

  const beta = metropolisWeight?.beta;
  const [large, shells] = (beta !== undefined && largeClasses(model, beta)) || [];
  if (large && shells) {
    const edge = (shell: number): number =>
      shell === 0 ? Infinity : shell === shells.count ? -Infinity : shells.energyAt(shell);
    for (let shell = 0; shell < shells.count; shell++) addShell(large, edge(shell + 1), edge(shell));
  } else addShell(requireClasses(model), -Infinity, Infinity);
  return flows.finish();
}
