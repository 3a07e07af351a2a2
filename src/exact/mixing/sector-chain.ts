import type { Sector } from "../../core/classes.js";
import { InputError } from "../../core/input-error.js";
import type { PackedState } from "../../core/packed-state.js";
import type { FrozenChain } from "../../core/sampler.js";
import { isInDetailedBalance } from "./balance.js";
import { requireAffordableMatrix } from "./limits.js";
import { chainMatrix, type StageMatrix } from "./stage-matrix.js";
import { SectorSpace } from "./state-space.js";
import { freeze, type Subject } from "./subject.js";

const LOG10_SAFE_STEPS = 250;

/** A sampler's chain within one sector. Making one judges its size; the matrix is written when first read. */
export class SectorChain<State extends PackedState = PackedState> {
  readonly space: SectorSpace<State>;
  readonly frozen: FrozenChain<State>;
  /** Of the law that the chain is meant to keep. */
  readonly logWeights: Float64Array;
  private written?: StageMatrix;
  private balanced?: boolean;

  constructor(subject: Subject<State>, sector: Sector<State>) {
    const space = new SectorSpace(subject.model, sector);
    const frozen = freeze(subject, sector);
    requireAffordableMatrix(space, frozen.stages);
    this.space = space;
    this.frozen = frozen;
    this.logWeights = space.energies.map((energy, state) => space.logSizes[state] + frozen.logWeight(energy));
  }

  get matrix(): StageMatrix {
    this.written ??= chainMatrix(this.space, this.frozen.stages);
    return this.written;
  }

  /** Moves too unlikely for a double are missing from the matrix, which matters only over the longest times. */
  requireResolved(log10Steps: number): void {
    if (log10Steps < LOG10_SAFE_STEPS || !this.matrix.hasUnderflow) return;
    throw new InputError(
      "the answer depends on moves less likely than 1e-300, which a double cannot hold; lower beta",
    );
  }

  get isReversible(): boolean {
    this.balanced ??= isInDetailedBalance(this.matrix, this.logWeights);
    return this.balanced;
  }
}
