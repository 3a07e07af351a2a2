import { InputError } from "../core/input-error.js";
import type { SampleResult } from "./result.js";

/** A target's own code failed during a run. `partial` holds what the run had drawn until then. */
export class TargetError extends InputError {
  constructor(
    message: string,
    readonly partial: SampleResult,
  ) {
    super(message);
  }
}
