import { metropolisUpdate } from "../../core/local-step.js";
import type { Model } from "../../core/model.js";
import { copyState, type PackedState, poolLike } from "../../core/packed-state.js";
import type { Random } from "../../core/random.js";
import { Boltzmann } from "../../core/weight.js";
import { type Cells, emptyCells, slotToDraw, slotToFill } from "../archive.js";
import type { Ladder } from "./ladder.js";

export type Archive<State> = Cells & { states: State };

export function emptyArchive<State extends PackedState>(levels: number, like: State): Archive<State> {
  const cells = emptyCells(levels, levels, like.byteLength);
  return { ...cells, states: poolLike(like, cells.slots) };
}

/** One chain: a particle on every level, and the archives of all levels but the target's. */
export interface Tower<State extends PackedState> {
  particles: State;
  archive: Archive<State>;
  /** A copy of the target particle. */
  target: State;
  draws: number;
  jumpsTried: number;
  jumpsTaken: number;
}

/** A model brings its own kernel, so that a page that uses other models does not bundle it. */
export interface TowerKernel {
  towerStepper(ladder: Ladder, mostSteps: number): TowerStepper<PackedState> | undefined;
}

export interface TowerStepper<State extends PackedState> {
  /** Runs a task that steps a tower. Meanwhile the tower's arrays may lie in a kernel's memory. */
  working(tower: Tower<State>, task: () => void): void;
  /** Takes so many steps of R, and returns the number of local proposals among them. */
  takeSteps(tower: Tower<State>, steps: number, random: Random): number;
}

/** The chain R as the paper states it, for any model. It is the reference for the kernel. */
export class GenericStepper<State extends PackedState> implements TowerStepper<State> {
  constructor(
    private readonly model: Model<State>,
    private readonly ladder: Ladder,
  ) {}

  working(_tower: Tower<State>, task: () => void): void {
    task();
  }

  takeSteps(tower: Tower<State>, steps: number, random: Random): number {
    const { levels } = this.ladder;
    const { length } = tower.target;
    const particles = Array.from(
      { length: levels + 1 },
      (_, level) => tower.particles.subarray(level * length, (level + 1) * length) as State,
    );
    let updates = 0;
    for (let step = 0; step < steps; step++) {
      this.jump(tower, particles, random.below(levels + 1), random);
      const level = random.below(levels + 1);
      if (random.below(2) === 1) {
        metropolisUpdate(this.model, new Boltzmann(this.ladder.betaAt(level)), particles[level], random);
        updates++;
      }
      if (level < levels) this.remember(tower.archive, particles[level], level, random);
      this.jump(tower, particles, random.below(levels + 1), random);
    }
    return updates;
  }

  private remember(archive: Archive<State>, particle: State, level: number, random: Random): void {
    const slot = slotToFill(archive, level, this.ladder.bands.of(this.model.energy(particle)), random);
    if (slot >= 0) copyState(particle, 0, archive.states, slot, particle.length);
  }

  private jump(tower: Tower<State>, particles: State[], level: number, random: Random): void {
    if (level === 0) return;
    const { model, ladder } = this;
    const { archive, target: proposed } = tower;
    const energy = model.energy(particles[level]);
    const slot = slotToDraw(archive, level - 1, ladder.bands.of(energy), random);
    tower.jumpsTried++;
    if (slot < 0) return;
    copyState(archive.states, slot, proposed, 0, proposed.length);
    if (!random.accept(ladder.jumpLogRatio(level, model.energy(proposed) - energy))) return;
    particles[level].set(proposed);
    tower.jumpsTaken++;
  }
}
