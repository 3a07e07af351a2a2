import type { Classes, ClassVisitor } from "../../core/classes.js";
import type { Recipe, SiteMove } from "../../core/model.js";
import type { Random } from "../../core/random.js";
import { withCommas } from "../../core/validate.js";
import type { Walkers, WalkersRequest } from "../../core/walkers.js";
import type { Bands } from "../../core/weight.js";
import { EqualBands } from "../equal-bands.js";
import type { LoopModel, Referee } from "../ruled-walkers.js";
import { DOWN, MeanFieldSpins, SPIN, type SpinCounts, UP, ZERO } from "./base.js";
import { spinWalkers } from "./spin-walkers.js";

/** Move 2 × value + alternative takes a spin from that value to this one. */
const TARGET = Int8Array.of(DOWN, ZERO, UP, ZERO, UP, DOWN);
const SPIN_CHANGE = TARGET.map((target, move) => SPIN[target] - SPIN[move >> 1]);
const OCCUPIED_CHANGE = TARGET.map((target, move) => SPIN[target] ** 2 - SPIN[move >> 1] ** 2);

/** Spins −1, 0 and 1 on the complete graph: E = Σ s² − (K/N)(Σ s)². */
export class BlumeEmeryGriffiths extends MeanFieldSpins implements LoopModel<SpinCounts> {
  readonly recipe: Recipe;
  readonly description: string;
  readonly starts = ["disordered", "ordered", "empty"];
  readonly classes: Classes<SpinCounts>;
  private readonly pairCoupling: number;

  readonly move: SiteMove<SpinCounts> = {
    alternatives: 2,
    groupSizes: (counts) => counts,
    energyChange: (counts, value, alternative) =>
      this.energyAfter(counts, 2 * value + alternative) - this.energy(counts),
    apply(counts, value, alternative) {
      counts[value]--;
      counts[TARGET[2 * value + alternative]]++;
    },
  };

  constructor(
    sites: number,
    private readonly coupling: number,
  ) {
    super(sites, 3, true);
    this.observables.push("occupiedShare");
    this.recipe = { kind: "beg", n: sites, k: coupling };
    this.description = `Blume–Emery–Griffiths, K = ${coupling}, N = ${withCommas(sites)}`;
    this.pairCoupling = coupling / sites;
    this.classes = {
      count: Math.floor((sites + 2) ** 2 / 4),
      forEach: (visit, lowEnergy = -Infinity, highEnergy = Infinity) =>
        this.visitClasses(visit, lowEnergy, highEnergy),
      shuffle: this.maybeFlip,
    };
  }

  private visitClasses(visit: ClassVisitor<SpinCounts>, lowEnergy: number, highEnergy: number): void {
    const { sites } = this;
    const counts = new Int32Array(3);
    for (let totalSpin = 0; totalSpin <= sites; totalSpin++) {
      // Each opposed pair of spins adds 2 to the energy. Rounding outward keeps the classes on an edge.
      const unpaired = this.energyOf(totalSpin, totalSpin);
      const fewest = Math.max(Math.floor((lowEnergy - unpaired) / 2), 0);
      const most = Math.min(Math.ceil((highEnergy - unpaired) / 2), (sites - totalSpin) >> 1);
      for (let pairs = fewest; pairs <= most; pairs++) {
        counts[UP] = totalSpin + pairs;
        counts[DOWN] = pairs;
        counts[ZERO] = sites - totalSpin - 2 * pairs;
        visit(counts, this.logClassSize(counts));
      }
    }
  }

  private energyOf(occupied: number, totalSpin: number): number {
    return occupied - this.pairCoupling * totalSpin * totalSpin;
  }

  private energyAfter(counts: SpinCounts, move: number): number {
    const occupied = counts[UP] + counts[DOWN] + OCCUPIED_CHANGE[move];
    return this.energyOf(occupied, counts[UP] - counts[DOWN] + SPIN_CHANGE[move]);
  }

  energy(counts: SpinCounts): number {
    return this.energyOf(counts[UP] + counts[DOWN], counts[UP] - counts[DOWN]);
  }

  start(phase: string, random: Random): SpinCounts {
    return phase === "disordered" ? this.disordered(random) : this.aligned(phase === "ordered" ? UP : ZERO);
  }

  override observe(counts: SpinCounts, values: Float64Array): void {
    super.observe(counts, values);
    values[5] = (counts[UP] + counts[DOWN]) / this.sites;
  }

  bands(count = this.sites): Bands {
    const { sites, coupling } = this;
    const lowest = Math.min(this.energyOf(sites, sites), 0);
    return EqualBands.padded(
      { lowest, highest: sites, largestChange: Math.max(1 + 2 * coupling, 4 * coupling) },
      count,
    );
  }

  update(counts: SpinCounts, proposals: number, referee: Referee, random: Random): void {
    const { sites } = this;
    let energy = this.energy(counts);
    for (let left = proposals; left > 0; left--) {
      const choice = random.below(2 * sites);
      const site = choice >> 1;
      const value = +(site >= counts[UP]) + +(site >= counts[UP] + counts[DOWN]);
      const move = 2 * value + (choice & 1);
      const proposed = this.energyAfter(counts, move);
      if (!referee.accepts(energy, proposed, random)) continue;
      counts[value]--;
      counts[TARGET[move]]++;
      energy = proposed;
    }
  }

  walkers(request: WalkersRequest): Walkers<SpinCounts> | undefined {
    return spinWalkers(this, request);
  }
}
