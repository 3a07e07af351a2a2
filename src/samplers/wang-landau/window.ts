import { metropolisUpdate } from "../../core/local-step.js";
import type { Model } from "../../core/model.js";
import { isTarget } from "../../core/path.js";
import { ProposalTally } from "../../core/proposal-tally.js";
import type { Random } from "../../core/random.js";
import { type Walkers, walkersFor } from "../../core/walkers.js";
import type { Bands, Weight } from "../../core/weight.js";
import type { Range } from "../multicanonical/profile.js";

/** In nats to a band: draws a replica that is outside its window towards it. */
const PULL = 1;
const NEVER = 0;

/** One Wang–Landau estimate of ln g, over a range of bands. Plain data. */
export interface Window {
  range: Range;
  logDensity: Float64Array;
  /** What a visit adds to ln g: Wang and Landau's ln f. */
  step: number;
  /** The step is held at 1 while the energies are surveyed, then halved stage by stage, then falls as 1/t. */
  schedule: "held" | "halving" | "1/t";
  stage: number;
  /** The last stage in which each band was visited. Only bands seen once need be seen again: others may be empty. */
  lastSeen: Int32Array;
  known: number;
  seenInStage: number;
  updates: number;
}

export function surveyWindow({ count }: Bands): Window {
  const arrays = { logDensity: new Float64Array(count), lastSeen: new Int32Array(count) };
  return {
    range: [0, count - 1],
    ...arrays,
    step: 1,
    schedule: "held",
    stage: 1,
    known: 0,
    seenInStage: 0,
    updates: 0,
  };
}

/** A window that starts from what the survey learned. */
export function windowWithin(survey: Window, range: Range): Window {
  const known = survey.lastSeen.subarray(range[0], range[1] + 1).filter((stage) => stage !== NEVER).length;
  return {
    ...structuredClone(survey),
    range,
    schedule: "halving",
    stage: 2,
    known,
    seenInStage: 0,
    updates: 0,
  };
}

export function holds({ range }: Window, band: number): boolean {
  return band >= range[0] && band <= range[1];
}

/** The schedule of Belardinelli and Pereyra, in which t is the number of visits to each band. */
function lowerStep(window: Window): void {
  if (window.schedule === "held" || window.updates === 0) return;
  const inverseTime = window.known / window.updates;
  if (window.schedule === "halving" && window.seenInStage === window.known) {
    window.step /= 2;
    window.stage++;
    window.seenInStage = 0;
    if (window.step <= inverseTime && window.updates > 16 * window.known) window.schedule = "1/t";
  }
  if (window.schedule === "1/t") window.step = inverseTime;
}

/** Moves one replica at a time under the weight 1/g, and raises g wherever the replica goes. */
export class Learner<State> implements Weight {
  private readonly layout: ProposalTally;
  /** A user's target has no sites, and makes its own move: one to a sweep. */
  private readonly ownMove?: Walkers<State>;
  private window!: Window;
  private counts!: Float64Array;
  private band = 0;
  private proposedBand = 0;

  constructor(
    private readonly model: Model<State>,
    private readonly bands: Bands,
  ) {
    this.layout = new ProposalTally(bands, new Float64Array(0));
    if (isTarget(model))
      this.ownMove = walkersFor(model, { rule: "metropolis", weights: [this], capacity: 1 });
  }

  logRatio(energy: number, change: number): number {
    const { window, band } = this;
    const { logDensity, range } = window;
    const target = change === Infinity ? band : this.bands.of(energy + change);
    const isInside = holds(window, band);
    this.proposedBand = target;
    if (isInside) this.counts[this.layout.index(band, target)]++;
    if (change === Infinity || (isInside && !holds(window, target))) return -Infinity;
    // Those inside have raised ln g there far above the rest.
    if (!isInside && holds(window, target) && window.lastSeen[target] !== NEVER) return 0;
    // A late discovery that started from zero would hold the replica for an age.
    if (window.lastSeen[target] === NEVER && window.schedule !== "held")
      logDensity[target] = logDensity[band];
    const pull = isInside ? 0 : PULL * (band < range[0] ? target - band : band - target);
    return logDensity[band] - logDensity[target] + pull;
  }

  private visit(band: number): void {
    const { window } = this;
    const isInside = holds(window, band);
    window.logDensity[band] += isInside ? window.step : 1;
    window.updates += +isInside;
    if (window.lastSeen[band] === window.stage) return;
    if (isInside && window.lastSeen[band] === NEVER) window.known++;
    if (isInside) window.seenInStage++;
    window.lastSeen[band] = window.stage;
  }

  private hasMoved(state: State, random: Random): boolean {
    const { model, ownMove } = this;
    if (!ownMove) return metropolisUpdate(model, this, state, random);
    ownMove.load([state]);
    ownMove.sweep(random);
    ownMove.unload();
    return this.bands.of(model.energy(state)) !== this.band;
  }

  /** Adds the proposals that are made from inside the window to `counts`. */
  sweep(state: State, window: Window, counts: Float64Array, random: Random): void {
    const { model } = this;
    this.window = window;
    this.counts = counts;
    this.band = this.bands.of(model.energy(state));
    for (let left = model.sites; left > 0; left--) {
      if (this.hasMoved(state, random)) this.band = this.proposedBand;
      this.visit(this.band);
    }
    lowerStep(window);
  }
}
