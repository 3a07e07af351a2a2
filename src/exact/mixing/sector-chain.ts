import type { Sector } from "../../core/classes.js";
import { InputError } from "../../core/input-error.js";
import type { PackedState } from "../../core/packed-state.js";
import type { Stage } from "../../core/sampler.js";
import { isInDetailedBalance } from "./balance.js";
import { listChain } from "./freeze.js";
import { requireAffordableMatrix } from "./limits.js";
import { chainMatrix, type StageMatrix } from "./stage-matrix.js";
import type { ListedSpace } from "./state-space.js";
import type { Subject } from "./subject.js";

const LOG10_SAFE_STEPS = 250;

/** A sampler's chain within one sector. Making one judges its size; the matrix is written when first read. */
export class SectorChain<State extends PackedState = PackedState> {
  readonly space: ListedSpace<State>;
  /** Of the law that the chain is meant to keep. */
  readonly logWeights: Float64Array;
  private readonly stages: Stage<PackedState>[];
  private written?: StageMatrix;
  private balanced?: boolean;

  constructor(subject: Subject<State>, sector: Sector<State>) {
    const { space, stages, logWeights } = listChain(subject, sector);
    requireAffordableMatrix(space, stages);
    this.space = space;
    this.stages = stages;
    this.logWeights = logWeights;
  }

  get matrix(): StageMatrix {
    this.written ??= chainMatrix(this.space, this.stages);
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
