import type { Model } from "../core/model.js";
import { requireInteger, requireKnownKeys } from "../core/validate.js";
import { type HashedBits, RandomEnergyModel } from "./rem/model.js";

const MOST_BITS = 1000;

export interface RemOptions {
  /** The number of bits. */
  n: number;
  /** Chooses the energies. Default: 0. */
  disorderSeed?: number;
}

/** Derrida's random energy model. */
export function rem(options: RemOptions): Model<HashedBits> {
  requireKnownKeys(options, ["n", "disorderSeed"]);
  return new RandomEnergyModel(
    requireInteger("n", options.n, 1, MOST_BITS),
    requireInteger("disorderSeed", options.disorderSeed ?? 0, 0, Number.MAX_SAFE_INTEGER),
  );
}
