import type { Recipe } from "../../core/model.js";
import type { CurvePoint, Log10Bounds } from "../chain/index.js";
import type { Kind } from "../matrix/findings.js";

export interface GapFigures {
  /** 1 − λ₂, per step of the chain as it is defined. */
  log10Gap: number | null;
  /** The same among functions that the model's symmetries keep. */
  log10SymmetricGap: number | null;
  /** Among functions that a reflection negates, for a model that names one. */
  log10SwitchingGap: number | null;
  log10RelaxationSteps: number | null;
  /** On the mixing time from the worst start. The upper one needs a chain with no negative eigenvalue. */
  mixingBounds: Log10Bounds | null;
}

export interface BandCut {
  /** So many bands lie above this energy. */
  bands: number;
  energy: number;
  /** For parallel tempering, the side "above" is where at most so many replicas lie below the energy. */
  replicas?: number;
  lighterSide: "above" | "below";
  log10Mass: number;
}

export interface BoundFigures {
  log10GapUpperBound: number | null;
  /** Of the local move alone, over the cuts between bands. */
  log10BandConductance: number | null;
  /** The cut that gives it. */
  bandCut: BandCut | null;
  /** On the gap, from that cut. It is not the best of all cuts, so there is no lower side. */
  log10CheegerUpperBound: number | null;
}

export interface ConductanceFigures {
  log10Conductance: number | null;
  /** The lighter side, and the observables at its heaviest state. */
  cut: { states: number; log10Mass: number; heaviest: Record<string, number> } | null;
  cheegerBounds: Log10Bounds | null;
}

export interface EscapeFigures {
  /** The mean number of steps. */
  log10EscapeSteps: number | null;
  /** The observables where it starts, and where it ends. */
  escape: { from: Record<string, number>; until: string };
}

export interface DistanceFigures {
  /** The first step within ¼ of the chain's stationary law in total variation, from the ordered start. */
  mixingSteps: number;
  distanceCurve: CurvePoint[];
}

export interface BiasFigures {
  /** The total variation between the law that the chain keeps and the one it is meant to. */
  stationaryBias: number;
}

export type Figures = Partial<
  GapFigures & BoundFigures & ConductanceFigures & EscapeFigures & DistanceFigures & BiasFigures
>;

/** What one measure found. A figure with no kind is exact; a null one has its reason in `notes`. */
export type Measured<Own> = Own & { kinds?: Record<string, Kind>; notes?: Record<string, string> };

/** Holds the figures of the measures that were asked for. */
export interface MixingResult extends Figures {
  sites: number;
  kinds: Record<string, Kind>;
  notes: Record<string, string>;
  settings: { model: Recipe | string; sampler: string; beta?: number; [option: string]: unknown };
}
