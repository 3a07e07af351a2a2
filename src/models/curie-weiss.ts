import type { Model } from "../core/model.js";
import { requireInteger, requireKnownKeys, requireNumber } from "../core/validate.js";
import { MOST_SITES } from "./mean-field-potts/counts.js";
import type { SpinCounts } from "./mean-field-spins/base.js";
import { CurieWeiss } from "./mean-field-spins/curie-weiss.js";

const STRONGEST_FIELD = 1e6;

export interface CurieWeissOptions {
  /** The number of spins. */
  n: number;
  /** The external field h. Default: 0. */
  field?: number;
}

/** The mean-field Ising model. */
export function curieWeiss(options: CurieWeissOptions): Model<SpinCounts> {
  requireKnownKeys(options, ["n", "field"]);
  return new CurieWeiss(
    requireInteger("n", options.n, 1, MOST_SITES),
    requireNumber("field", options.field ?? 0, -STRONGEST_FIELD, STRONGEST_FIELD),
  );
}
