import type { CurvePoint, Log10Bounds } from "../chain/index.js";
import type { Kind } from "./findings.js";

export interface MatrixClass {
  states: string[];
  closed: boolean;
  period: number | null;
  /** For a closed class, over its own states. */
  stationary?: Float64Array;
  log10Stationary?: Float64Array;
  /** For a closed class, where there is a choice of them: the chance of ending in it, from every state. */
  absorption?: Float64Array;
  log10Absorption?: Float64Array;
}

/** Each array has one entry for every starting state. */
export interface Hitting {
  targets: string[];
  avoided: string[];
  /** Until the chain is in a target or an avoided state. Infinite if it may never be. */
  meanSteps: Float64Array;
  log10MeanSteps: Float64Array;
  /** Of reaching a target before any avoided state. */
  probability: Float64Array;
  log10Probability: Float64Array;
}

/** A null field has its reason in `notes`. The log10 of a true zero is −Infinity, which JSON prints as null. */
export interface MatrixAnalysis {
  states: string[];
  classes: MatrixClass[];
  irreducible: boolean;
  /** Of the closed class, if there is just one. */
  period: number | null;
  /** Whether some law that is positive everywhere is in detailed balance. */
  reversible: boolean;
  stationary: Float64Array | null;
  log10Stationary: Float64Array | null;
  /** 1 − max Re λ over all eigenvalues but the first. Null also where a double cannot hold it. */
  gap: number | null;
  log10Gap: number | null;
  /** 1 − max |λ|, likewise. */
  absoluteGap: number | null;
  log10AbsoluteGap: number | null;
  log10ReversibilisedGap: number | null;
  log10Conductance: number | null;
  /** The lighter side of the cut that gives the conductance. */
  cut: { states: string[]; log10Mass: number } | null;
  /** On the reversibilised gap, which for a reversible chain is the gap. */
  cheegerBounds: Log10Bounds | null;
  /** Null for the worst start. */
  from: string | null;
  mixingSteps: number | null;
  distanceCurve: CurvePoint[] | null;
  /** On the mixing time from the worst start. */
  mixingBounds: Log10Bounds | null;
  /** For the targets asked for; by default, if some states are transient, for the closed classes. */
  hitting: Hitting | null;
  /** `hitting.log10MeanSteps` at `from`. */
  log10EscapeSteps: number | null;
  kinds: Record<string, Kind>;
  notes: Record<string, string>;
}
