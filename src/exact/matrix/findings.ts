import { InputError } from "../../core/input-error.js";

export type Kind = "exact" | "approximate" | "upper bound" | "bounds";

/** A value and how far to trust it, or the reason why there is none. */
export type Finding<Value> =
  { value: Value; kind: Kind; reason?: undefined } | { value?: undefined; reason: string };

export function exact<Value>(value: Value): Finding<Value> {
  return { value, kind: "exact" };
}

/** One measure that is past its size limit should not cost the user all the others. */
export function unlessTooLarge<Value>(find: () => Finding<Value>): Finding<Value> {
  try {
    return find();
  } catch (error) {
    if (error instanceof InputError) return { reason: error.message };
    throw error;
  }
}

/** Collects, field by field, the kind of each value and the reason for each null. */
export class Ledger {
  readonly kinds: Record<string, Kind> = {};
  readonly notes: Record<string, string> = {};

  record<Value>(field: string, finding: Finding<Value>): Value | null {
    if (finding.reason !== undefined) this.notes[field] = finding.reason;
    else this.kinds[field] = finding.kind;
    return finding.value ?? null;
  }
}
