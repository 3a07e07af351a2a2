import type { Bands } from "./weight.js";

/** Bands whose first can be counted, which sets the scale of a density of states where its total is unknown. */
export interface AnchoredBands extends Bands {
  /** ln of the number of configurations in band 0, if there are few enough to count. */
  logCountOfFirst?(): number | undefined;
}
