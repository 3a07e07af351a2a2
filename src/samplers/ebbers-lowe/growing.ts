import { metropolisUpdate } from "../../core/local-step.js";
import type { Model } from "../../core/model.js";
import { copyState, type PackedState, poolLike } from "../../core/packed-state.js";
import { Random, seededWords } from "../../core/random.js";
import type { Advance, Sampler, SamplerOptions, SamplerReport } from "../../core/sampler.js";
import { Boltzmann } from "../../core/weight.js";
import { type Archive, archiveBytes, emptyArchive, slotToDraw, slotToFill } from "./archive.js";
import type { Ladder } from "./ladder.js";

/** Past this many steps in a sweep, a draw is taken for each local move that the target particle expects. */
const LONGEST_DRAW = 2e5;

/** One chain: a particle on every level, and the archives of all levels but the target's. */
interface Tower<State extends PackedState> {
  particles: State;
  energies: Float64Array;
  bandOfLevel: Int32Array;
  archive: Archive<State>;
  /** Holds one particle while the model works on it, and the target particle between draws. */
  active: State;
  jumpsTried: number;
  jumpsTaken: number;
}

/** The paper's chain R in full: every particle moves, and the archives start empty. */
export class GrowingArchiveSampler<State extends PackedState> implements Sampler<State, null, Tower<State>> {
  readonly defaultChains = 4;
  readonly chainsPerBatch = 1;
  readonly bytesPerChain: number;
  readonly hasMemory = true;
  readonly tuning = null;
  readonly settings: SamplerOptions;
  readonly drawsPerSweep: number;
  private readonly stepsPerDraw: number;
  private readonly weights: Boltzmann[];

  constructor(
    private readonly model: Model<State>,
    private readonly ladder: Ladder,
  ) {
    const { levels, memory } = ladder;
    const stepsPerSweep = 2 * model.sites * (levels + 1);
    this.settings = { levels, archive: "growing", memory };
    this.bytesPerChain = archiveBytes(
      levels,
      model.start(model.starts[0], new Random(seededWords(0))).byteLength,
    );
    this.drawsPerSweep = stepsPerSweep > LONGEST_DRAW ? model.sites : 1;
    this.stepsPerDraw = stepsPerSweep / this.drawsPerSweep;
    this.weights = Array.from({ length: levels + 1 }, (_, level) => new Boltzmann(ladder.betaAt(level)));
  }

  start([state]: State[]): Tower<State> {
    const { levels, bands } = this.ladder;
    const archive = emptyArchive(levels, state);
    const particles = poolLike(state, levels + 1);
    for (let level = 0; level <= levels; level++) copyState(state, 0, particles, level, state.length);
    const energy = this.model.energy(state);
    const energies = new Float64Array(levels + 1).fill(energy);
    const bandOfLevel = new Int32Array(levels + 1).fill(bands.of(energy));
    return { particles, energies, bandOfLevel, archive, active: state, jumpsTried: 0, jumpsTaken: 0 };
  }

  current(tower: Tower<State>): State {
    return tower.active;
  }

  private jump(tower: Tower<State>, level: number, random: Random): void {
    if (level === 0) return;
    const { archive, active, energies } = tower;
    tower.jumpsTried++;
    const slot = slotToDraw(archive, level - 1, tower.bandOfLevel[level], random);
    if (slot < 0) return;
    copyState(archive.states, slot, active, 0, active.length);
    const energy = this.model.energy(active);
    if (!random.accept(this.ladder.jumpLogRatio(level, energy - energies[level]))) return;
    copyState(active, 0, tower.particles, level, active.length);
    energies[level] = energy;
    tower.jumpsTaken++;
  }

  private moveLocally(tower: Tower<State>, level: number, random: Random): void {
    const { active, particles } = tower;
    copyState(particles, level, active, 0, active.length);
    if (!metropolisUpdate(this.model, this.weights[level], active, random)) return;
    copyState(active, 0, particles, level, active.length);
    tower.energies[level] = this.model.energy(active);
    tower.bandOfLevel[level] = this.ladder.bands.of(tower.energies[level]);
  }

  private remember(tower: Tower<State>, level: number, random: Random): void {
    const slot = slotToFill(tower.archive, level, tower.bandOfLevel[level], random);
    if (slot >= 0) copyState(tower.particles, level, tower.archive.states, slot, tower.active.length);
  }

  /** Takes so many steps of R, and returns the number of local proposals among them. */
  private takeSteps(tower: Tower<State>, steps: number, random: Random): number {
    const { levels } = this.ladder;
    let updates = 0;
    for (let step = 0; step < steps; step++) {
      this.jump(tower, random.below(levels + 1), random);
      // One draw picks the level, and whether its local chain holds.
      const choice = random.below(2 * (levels + 1));
      const level = choice >> 1;
      if (choice & 1) this.moveLocally(tower, level, random);
      if (level < levels) this.remember(tower, level, random);
      updates += choice & 1;
      this.jump(tower, random.below(levels + 1), random);
    }
    return updates;
  }

  prepare(): Advance<State, Tower<State>> {
    return (tower, draws, random, recorder) => {
      let updates = 0;
      for (let draw = 0; draw < draws; draw++) {
        updates += this.takeSteps(tower, this.stepsPerDraw, random);
        copyState(tower.particles, this.ladder.levels, tower.active, 0, tower.active.length);
        recorder.fromState(0, tower.active, 0);
      }
      return { updates, steps: draws * this.stepsPerDraw };
    };
  }

  beginMeasuring(tower: Tower<State>): void {
    tower.jumpsTried = 0;
    tower.jumpsTaken = 0;
  }

  report(_tuning: null, towers: Tower<State>[]): SamplerReport {
    const tried = towers.reduce((sum, tower) => sum + tower.jumpsTried, 0);
    const taken = towers.reduce((sum, tower) => sum + tower.jumpsTaken, 0);
    const { cellsPerLevel, slotsPerCell } = towers[0].archive;
    return {
      details: {
        jumpRate: taken / tried,
        archiveBandsPerLevel: cellsPerLevel,
        archiveStatesPerBand: slotsPerCell,
      },
    };
  }
}
