import type { Model } from "../core/model.js";
import { requireInteger, requireKnownKeys, requireNumber } from "../core/validate.js";
import { MOST_SITES } from "./mean-field-potts/counts.js";
import type { SpinCounts } from "./mean-field-spins/base.js";
import { BlumeEmeryGriffiths } from "./mean-field-spins/blume-emery-griffiths.js";

const STRONGEST_COUPLING = 1e6;

export interface BegOptions {
  /** The number of spins. */
  n: number;
  /** The coupling K. The transition is of first order between 1 and 3 / (2 ln 4), and continuous above. */
  k: number;
}

/** The mean-field Blume–Emery–Griffiths model. */
export function beg(options: BegOptions): Model<SpinCounts> {
  requireKnownKeys(options, ["n", "k"]);
  return new BlumeEmeryGriffiths(
    requireInteger("n", options.n, 1, MOST_SITES),
    requireNumber("k", options.k, 0, STRONGEST_COUPLING),
  );
}
