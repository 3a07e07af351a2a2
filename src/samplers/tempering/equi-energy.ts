import type { Chance } from "../../core/chance.js";
import { InputError } from "../../core/input-error.js";
import type { Model } from "../../core/model.js";
import { isTarget, type Path } from "../../core/path.js";
import type { Random } from "../../core/random.js";
import type { Advance, SamplerDefinition, SamplerOptions, SamplerReport } from "../../core/sampler.js";
import { emptyPool, pooledBytes, restoreState, type StatePool, storeState } from "../../core/state-pool.js";
import { requireNumber } from "../../core/validate.js";
import { type Cells, emptyCells, slotToDraw, slotToFill } from "../archive.js";
import { guessLogRatios, median } from "./bridge.js";
import { type Ensemble, EnsembleStepper, type LadderTuning, sampledEnergies } from "./ensemble.js";
import { crossings, ladderEstimates } from "./findings.js";
import { LADDER_OPTIONS, pathFor, RING_OPTIONS } from "./options.js";
import { ReplicaExchange } from "./parallel.js";
import { Rungs, ringOf } from "./rungs.js";
import { LadderTuner } from "./tuner.js";

/** Jumps draw on a whole archive, so levels may lie further apart than rungs that swap. */
const LEVEL_REJECTION = 0.6;
const JUMP_PROBABILITY = 0.1;
/** Each level starts to archive this many sweeps after the hotter one. */
const STAGGER = 16;
/** Copying a state out of a kernel costs more than a sweep. */
const SPIN_ARCHIVE_INTERVAL = 4;

interface Archived<State> extends Ensemble<State> {
  /** Every level's but the target's, by ring. Made on freezing. */
  archive: Cells & { states: StatePool; energies: Float64Array };
}

/** Whether a level takes a state of this energy from the archive of the hotter level. */
export function acceptsJump(
  rungs: Rungs,
  level: number,
  energy: number,
  archived: number,
  chance: Chance,
): boolean {
  return chance.accept(rungs.exchangeLogRatio(level, energy, level - 1, archived));
}

/** Adds the floors of the weights, and empty archives, to what the ladder's tuning learns. */
class LevelTuner<State> extends LadderTuner<State> {
  private readonly floors: unknown;
  private readonly truncates: boolean;

  constructor(model: Model<State>, path: Path<State>, beta: number, options: SamplerOptions) {
    super(model, path, beta, options, LEVEL_REJECTION);
    this.floors = options.floors;
    this.truncates = isTarget(model);
  }

  private floorsFor(energies: Float64Array[]): number[] | undefined {
    const hotter = energies.length - 1;
    // Kernels tabulate plain Boltzmann weights, and on a spin model a floor would hardly ever be reached.
    if (this.floors === undefined) return this.truncates ? energies.slice(1).map(median) : undefined;
    if (Array.isArray(this.floors) && this.floors.length === hotter && this.floors.every(Number.isFinite))
      return this.floors;
    throw new InputError(
      `floors must list an energy for each of the ${hotter} levels hotter than the target`,
    );
  }

  override freeze(tuning: LadderTuning, ensembles: Archived<State>[]): LadderTuning {
    const frozen = super.freeze(tuning, ensembles);
    const { betas, ringEdges } = frozen;
    if (betas.length === 1) return frozen;
    const energies = sampledEnergies(ensembles);
    const floors = this.floorsFor(energies);
    for (const ensemble of ensembles) {
      const [like] = ensemble.states;
      const cells = emptyCells(
        betas.length - 1,
        ringEdges.length + 1,
        pooledBytes(like) + Float64Array.BYTES_PER_ELEMENT,
      );
      ensemble.archive = {
        ...cells,
        states: emptyPool(like, cells.slots),
        energies: new Float64Array(cells.slots),
      };
      ensemble.turn = 0;
    }
    return { ...frozen, floors, logRatios: guessLogRatios(new Rungs(betas, floors), energies) };
  }
}

/** The sampler of Kou, Zhou and Wong. Each level jumps to states that the hotter level has seen in its ring. */
class EquiEnergy<State> extends ReplicaExchange<State, Archived<State>> {
  /** A lone level has no archive. */
  readonly hasMemory = this.tuning.betas.length > 1;
  private readonly jumpProbability: number;

  constructor(model: Model<State>, path: Path<State>, tuner: LevelTuner<State>, options: SamplerOptions) {
    const jumpProbability = requireNumber(
      "jumpProbability",
      options.jumpProbability ?? JUMP_PROBABILITY,
      0,
      1,
    );
    super(model, path, tuner, { ...options, jumpProbability });
    this.jumpProbability = jumpProbability;
  }

  /** From the target down, so that no level finds the hotter one's present state in the archive. */
  private jumpAndArchive(
    ensemble: Archived<State>,
    stepper: EnsembleStepper<State>,
    edges: number[],
    random: Random,
  ): void {
    const { archive, replicaOn, energies, states, tried, taken } = ensemble;
    const { rungs, walkers } = stepper;
    const isArchiving = ensemble.turn % (isTarget(this.model) ? 1 : SPIN_ARCHIVE_INTERVAL) === 0;
    for (let level = rungs.count - 1; level >= 0; level--) {
      const replica = replicaOn[level];
      const energy = energies[replica];
      const ring = ringOf(edges, energy);
      const archives =
        isArchiving && level < rungs.count - 1 && ensemble.turn > STAGGER * level && energy < Infinity;
      const kept = archives ? slotToFill(archive, level, ring, random) : -1;
      if (kept >= 0) {
        storeState(archive.states, kept, walkers.state(replica));
        archive.energies[kept] = energy;
      }

      if (level === 0 || random.uniform() >= this.jumpProbability) continue;
      const drawn = slotToDraw(archive, level - 1, ring, random);
      tried[level - 1]++;
      if (drawn < 0 || !acceptsJump(rungs, level, energy, archive.energies[drawn], random)) continue;
      taken[level - 1]++;
      restoreState(archive.states, drawn, states[replica]);
      walkers.reload(replica);
    }
  }

  override prepare(tuning: LadderTuning): Advance<State, Archived<State>> {
    if (!tuning.logRatios?.length) return super.prepare(tuning);
    const stepper = new EnsembleStepper(this.model, this.path, tuning);
    const { rungs, walkers } = stepper;
    return (ensemble, draws, random, recorder) => {
      let updates = 0;
      stepper.load(ensemble);
      for (let draw = 0; draw < draws; draw++) {
        updates += walkers.sweep(random);
        stepper.takeStock(ensemble);
        recorder.fromWalker(0, walkers, ensemble.replicaOn[rungs.count - 1], 0);
        this.jumpAndArchive(ensemble, stepper, tuning.ringEdges, random);
      }
      walkers.unload();
      return { updates };
    };
  }

  override report(tuning: LadderTuning, ensembles: Archived<State>[]): SamplerReport {
    const { betas, floors, ringEdges } = tuning;
    if (betas.length === 1) return {};
    const { rates, checks } = crossings(betas, ensembles);
    return {
      ...ladderEstimates(this.path, tuning, ensembles, true),
      checks: checks.length > 0 ? checks : [{ status: "mixed", finding: "every level jumped" }],
      details: {
        betas,
        floors,
        rings: ringEdges,
        jumpRates: rates,
        archiveStatesPerRing: ensembles[0].archive.slotsPerCell,
      },
    };
  }
}

export const equiEnergy: SamplerDefinition = {
  name: "equi-energy",
  whyNotFrozen: "its archives keep changing; ebbers-lowe is its best case, with full archives",
  options: {
    ...LADDER_OPTIONS,
    ...RING_OPTIONS,
    floors: {
      type: "numbers",
      description: "for each level but the target, the energy below which it is flat",
    },
    jumpProbability: {
      type: "number",
      description: `chance of a jump before each local sweep (default: ${JUMP_PROBABILITY})`,
    },
  },
  create(model, beta, options) {
    if (options.floors !== undefined && options.betas === undefined)
      throw new InputError("floors needs betas too");
    const path = pathFor(model, beta, options);
    return new EquiEnergy(model, path, new LevelTuner(model, path, beta, options), options);
  },
};
