import type { Random } from "../../core/random.js";
import { WasmKernel } from "../../core/wasm.js";
import { Boltzmann } from "../../core/weight.js";
import { wasmBase64 } from "../../generated/potts-tower.js";
import { type Counts, energyOfSquares } from "../../models/mean-field-potts/counts.js";
import type { MeanFieldPotts } from "../../models/mean-field-potts/model.js";
import { archiveShape, REFRESH_INTERVAL, usedStretches } from "../archive.js";
import type { Ladder } from "./ladder.js";
import type { Tower, TowerStepper } from "./tower.js";

interface Exports {
  setSizes(
    sites: number,
    colours: number,
    levels: number,
    cells: number,
    slots: number,
    visits: number,
  ): void;
  setTower(particles: number, headers: number, archive: number, slopes: number): void;
  setScratch(drawn: number, events: number, starts: number, log: number): void;
  takeSteps(steps: number, first: number, second: number, third: number, fourth: number): number;
  jumpsTried: { value: number };
  jumpsTaken: { value: number };
}

type Arrays = Pick<Tower<Counts>, "particles" | "archive">;

/** Most of an archive is never used, and copying it would make the system commit its memory. */
function copyTower(from: Arrays, to: Arrays): void {
  const { states, slots } = from.archive;
  const colours = states.length / slots;
  to.particles.set(from.particles);
  to.archive.headers.set(from.archive.headers);
  for (const [first, end] of usedStretches(from.archive)) {
    to.archive.states.set(states.subarray(first * colours, end * colours), first * colours);
  }
}

/** The kernel for the paper's chain on the paper's model. */
export class PottsStepper implements TowerStepper<Counts> {
  /** The kernel finds bands in double precision, which must be exact. */
  static suits({ colours, sites }: MeanFieldPotts, levels: number): boolean {
    return Number.isSafeInteger(colours * sites ** 2 * levels);
  }

  private readonly exports: Exports;
  private readonly resident: Int32Array[];

  constructor({ colours, sites }: MeanFieldPotts, ladder: Ladder, mostSteps: number) {
    const { levels } = ladder;
    const { cellsPerLevel, slotsPerCell } = archiveShape(levels, levels, 4 * colours);
    const cells = levels * cellsPerLevel;
    const kernel = new WasmKernel<Exports>(wasmBase64);
    const allocateWords = (count: number): number => kernel.allocate(4 * count);
    const lengths = [(levels + 1) * colours, 2 * cells, cells * slotsPerCell * colours];
    const addresses = lengths.map(allocateWords);
    const slopesAt = kernel.allocate(16 * (levels + 1));
    const scratch = [3 * mostSteps, 3 * mostSteps, levels + 2, (2 + colours) * mostSteps].map(allocateWords);

    this.exports = kernel.exports;
    this.exports.setSizes(
      sites,
      colours,
      levels,
      cellsPerLevel,
      slotsPerCell,
      REFRESH_INTERVAL * slotsPerCell,
    );
    this.exports.setTower(addresses[0], addresses[1], addresses[2], slopesAt);
    this.exports.setScratch(scratch[0], scratch[1], scratch[2], scratch[3]);
    this.resident = addresses.map((address, index) => new Int32Array(kernel.buffer, address, lengths[index]));

    // Each level's log acceptance ratios, per unit change in the sum of squares.
    const slopes = new Float64Array(kernel.buffer, slopesAt, 2 * (levels + 1));
    const unit = energyOfSquares(1, sites);
    for (let level = 0; level <= levels; level++) {
      slopes[2 * level] = new Boltzmann(ladder.betaAt(level)).logRatio(0, unit);
      slopes[2 * level + 1] = ladder.jumpLogRatio(level, unit);
    }
  }

  working(tower: Tower<Counts>, task: () => void): void {
    const { particles, archive } = tower;
    const [residentParticles, headers, states] = this.resident;
    const resident = { particles: residentParticles, archive: { ...archive, headers, states } };
    copyTower(tower, resident);
    Object.assign(tower, resident);
    task();
    Object.assign(tower, { particles, archive });
    copyTower(resident, tower);
  }

  takeSteps(tower: Tower<Counts>, steps: number, random: Random): number {
    const updates = this.exports.takeSteps(steps, random.word(), random.word(), random.word(), random.word());
    tower.jumpsTried += this.exports.jumpsTried.value;
    tower.jumpsTaken += this.exports.jumpsTaken.value;
    return updates;
  }
}
