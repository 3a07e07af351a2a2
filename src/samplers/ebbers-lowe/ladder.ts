import type { Model } from "../../core/model.js";
import type { SamplerOptions } from "../../core/sampler.js";
import { requireChoice, requireInteger } from "../../core/validate.js";
import type { Bands } from "../../core/weight.js";
import { requireBands } from "../require-bands.js";

const MEMORIES = ["visits", "distinct", "distinct-literal"] as const;
const MOST_LEVELS = 1e6;

export type Memory = (typeof MEMORIES)[number];

/** The paper's levels 0…M at inverse temperatures iβ/M, its M bands, and its rule for a jump. */
export class Ladder {
  readonly levels: number;
  readonly memory: Memory;
  readonly bands: Bands;
  private readonly spacing: number;

  constructor(
    model: Model,
    readonly beta: number,
    options: SamplerOptions,
  ) {
    this.levels = requireInteger("levels", options.levels ?? model.sites, 1, MOST_LEVELS);
    this.memory = requireChoice("memory", options.memory ?? "visits", MEMORIES);
    this.bands = requireBands("ebbers-lowe", model, this.levels);
    this.spacing = beta / this.levels;
  }

  betaAt(level: number): number {
    return level * this.spacing;
  }

  /** The inverse temperature at which a level's full archive weighs the configurations of a band. */
  archiveBeta(level: number): number {
    return this.memory === "visits" ? this.betaAt(level) : 0;
  }

  /** The log acceptance ratio of a jump, at a level, to a state archived by the level below. */
  jumpLogRatio(level: number, energyChange: number): number {
    return -(this.memory === "distinct" ? this.betaAt(level) : this.spacing) * energyChange;
  }
}
