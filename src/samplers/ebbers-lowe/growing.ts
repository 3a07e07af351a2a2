import type { Model } from "../../core/model.js";
import { copyState, type PackedState, poolLike } from "../../core/packed-state.js";
import { Random, seededWords } from "../../core/random.js";
import type { Advance, Sampler, SamplerOptions, SamplerReport } from "../../core/sampler.js";
import { archiveShape } from "../archive.js";
import type { Ladder } from "./ladder.js";
import { emptyArchive, GenericStepper, type Tower, type TowerKernel, type TowerStepper } from "./tower.js";

/** A sweep is cut into draws of about this many steps, whose timetable fits in a cache. */
const STEPS_PER_DRAW = 1e5;
const LEAST_STEPS_PER_LEVEL = 8;
const SMALL_ARCHIVE_BYTES = 2 ** 24;
/** Archives are emptied after these sweeps: a start that no level would revisit must not be jumped back to. */
const BURN_IN_SWEEPS = [8, 16, 32];

/** The paper's chain R in full: every particle moves, and the archives start empty. */
export class GrowingArchiveSampler<State extends PackedState> implements Sampler<State, null, Tower<State>> {
  readonly defaultChains: number;
  readonly chainsPerBatch = 1;
  readonly bytesPerChain: number;
  readonly hasMemory = true;
  readonly tuning = null;
  readonly settings: SamplerOptions;
  readonly drawsPerSweep: number;
  private readonly stepsPerDraw: number;

  constructor(
    private readonly model: Model<State>,
    private readonly ladder: Ladder,
  ) {
    const { levels, memory } = ladder;
    const stepsPerSweep = 2 * model.sites * (levels + 1);
    this.settings = { levels, archive: "growing", memory };
    const { byteLength } = model.start(model.starts[0], new Random(seededWords(0)));
    this.bytesPerChain = archiveShape(levels, levels, byteLength).slots * byteLength;
    this.defaultChains = this.bytesPerChain < SMALL_ARCHIVE_BYTES ? 8 : 4;
    const wanted = Math.max(STEPS_PER_DRAW, Math.min(LEAST_STEPS_PER_LEVEL * levels, 10 * STEPS_PER_DRAW));
    this.drawsPerSweep = Math.ceil(stepsPerSweep / wanted);
    this.stepsPerDraw = Math.ceil(stepsPerSweep / this.drawsPerSweep);
  }

  start([state]: State[]): Tower<State> {
    const { levels } = this.ladder;
    const archive = emptyArchive(levels, state);
    const particles = poolLike(state, levels + 1);
    for (let level = 0; level <= levels; level++) copyState(state, 0, particles, level, state.length);
    return { particles, archive, target: state, draws: 0, jumpsTried: 0, jumpsTaken: 0 };
  }

  current(tower: Tower<State>): State {
    return tower.target;
  }

  private stepper(): TowerStepper<PackedState> {
    const { model, ladder } = this;
    return (
      (model as Partial<TowerKernel>).towerStepper?.(ladder, this.stepsPerDraw) ??
      new GenericStepper(model, ladder)
    );
  }

  prepare(): Advance<State, Tower<State>> {
    const stepper = this.stepper();
    return (tower, draws, random, recorder) => {
      let updates = 0;
      stepper.working(tower, () => {
        for (let draw = 0; draw < draws; draw++) {
          updates += stepper.takeSteps(tower, this.stepsPerDraw, random);
          if (BURN_IN_SWEEPS.includes(++tower.draws / this.drawsPerSweep)) tower.archive.headers.fill(0);
          copyState(tower.particles, this.ladder.levels, tower.target, 0, tower.target.length);
          recorder.fromState(0, tower.target, 0);
        }
      });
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
