import type { Classes } from "../../core/classes.js";
import type { Recipe, SiteMove } from "../../core/model.js";
import type { Random } from "../../core/random.js";
import { withCommas } from "../../core/validate.js";
import type { Walkers, WalkersRequest } from "../../core/walkers.js";
import type { Bands } from "../../core/weight.js";
import { EqualBands } from "../equal-bands.js";
import type { LoopModel, Referee } from "../ruled-walkers.js";
import { DOWN, MeanFieldSpins, SPIN, type SpinCounts, UP } from "./base.js";
import { spinWalkers } from "./spin-walkers.js";
import { TwoColours } from "./two-colours.js";

/** Spins ±1 on the complete graph: E = −M² / 2N − h M, for the total spin M. */
export class CurieWeiss extends MeanFieldSpins implements LoopModel<SpinCounts> {
  readonly recipe: Recipe;
  readonly description: string;
  readonly starts: string[];
  readonly classes: Classes<SpinCounts>;
  private readonly twoColours?: TwoColours;

  readonly move: SiteMove<SpinCounts> = {
    alternatives: 1,
    groupSizes: (counts) => counts,
    energyChange: (counts, value) =>
      this.energyOf(counts[UP] - counts[DOWN] - 2 * SPIN[value]) - this.energy(counts),
    apply(counts, value) {
      counts[value]--;
      counts[1 - value]++;
    },
  };

  constructor(
    sites: number,
    private readonly field: number,
  ) {
    super(sites, 2, field === 0);
    this.recipe = { kind: "curie-weiss", n: sites, field };
    this.description = `Curie–Weiss, N = ${withCommas(sites)}${field === 0 ? "" : `, h = ${field}`}`;
    this.starts = field === 0 ? ["disordered", "ordered"] : ["disordered", "ordered", "reversed"];
    this.twoColours = field === 0 ? new TwoColours(this) : undefined;
    const fewestUp = field === 0 ? Math.ceil(sites / 2) : 0;
    this.classes = {
      count: sites - fewestUp + 1,
      forEach: (visit) => {
        const counts = new Int32Array(2);
        for (let up = fewestUp; up <= sites; up++) {
          counts[UP] = up;
          counts[DOWN] = sites - up;
          visit(counts, this.logClassSize(counts));
        }
      },
      shuffle: this.maybeFlip,
    };
  }

  private energyOf(totalSpin: number): number {
    return 0 - totalSpin * (totalSpin / (2 * this.sites) + this.field);
  }

  energy(counts: SpinCounts): number {
    return this.energyOf(counts[UP] - counts[DOWN]);
  }

  start(phase: string, random: Random): SpinCounts {
    if (phase === "disordered") return this.disordered(random);
    return this.aligned((phase === "ordered") === this.field >= 0 ? UP : DOWN);
  }

  bands(count = this.sites): Bands {
    if (this.twoColours) return this.twoColours.bands(count);
    const { sites, field } = this;
    const lowest = this.energyOf(Math.sign(field) * sites);
    const highest = this.energyOf(-sites * Math.max(Math.min(field, 1), -1));
    return EqualBands.padded({ lowest, highest, largestChange: 2 + 2 * Math.abs(field) }, count);
  }

  update(counts: SpinCounts, proposals: number, referee: Referee, random: Random): void {
    const { sites } = this;
    let up = counts[UP];
    let energy = this.energy(counts);
    for (let left = proposals; left > 0; left--) {
      const proposedUp = up + 1 - 2 * +(random.below(sites) < up);
      const proposed = this.energyOf(2 * proposedUp - sites);
      if (!referee.accepts(energy, proposed, random)) continue;
      up = proposedUp;
      energy = proposed;
    }
    counts[UP] = up;
    counts[DOWN] = sites - up;
  }

  walkers(request: WalkersRequest): Walkers<SpinCounts> | undefined {
    return this.twoColours?.walkers(request) ?? spinWalkers(this, request);
  }
}
