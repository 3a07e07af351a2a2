import type { Model } from "../core/model.js";
import { requireInteger, requireKnownKeys } from "../core/validate.js";
import type { Counts } from "./mean-field-potts/counts.js";
import { MOST_COLOURS, MOST_SITES } from "./mean-field-potts/counts.js";
import { MeanFieldPotts } from "./mean-field-potts/model.js";

export interface PottsOptions {
  /** The number of colours. */
  q: number;
  /** The number of sites. */
  n: number;
}

/** The mean-field Potts model. */
export function potts(options: PottsOptions): Model<Counts> {
  requireKnownKeys(options, ["q", "n"]);
  return new MeanFieldPotts(
    requireInteger("q", options.q, 2, MOST_COLOURS),
    requireInteger("n", options.n, 1, MOST_SITES),
  );
}
