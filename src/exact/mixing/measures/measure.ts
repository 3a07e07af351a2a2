import type { Sector, Sectors } from "../../../core/classes.js";
import type { PackedState } from "../../../core/packed-state.js";
import type { Figures, Measured } from "../result.js";
import type { SectorChain } from "../sector-chain.js";
import type { Subject } from "../subject.js";

export const NOT_REVERSIBLE = "the chain is not in detailed balance with its target law";

/** A subject and its chains. Measures share them, so that each matrix is written once. */
export interface Study {
  subject: Subject;
  sectors: Sectors<PackedState>;
  chainIn(sector: Sector<PackedState>): SectorChain;
}

export interface Measure {
  /** The main field. It takes the note if the measure is out of reach. */
  field: keyof Figures;
  /** As the subject of that note. */
  title: string;
  /** The sectors that it will solve. All are judged for size before any is solved. */
  needs(sectors: Sectors<PackedState>): Sector<PackedState>[];
  /** Whether it can do without elimination where the states span many dimensions. */
  canIterate?: boolean;
  /** Throws TooLarge if other work is past its limit. */
  check?(study: Study): void;
  take(study: Study): Measured<Figures>;
}
