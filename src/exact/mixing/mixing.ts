import type { Model } from "../../core/model.js";
import { Analysis, requireSomeFigure } from "./analysis.js";
import type { MixingOptions } from "./options.js";
import type { MixingResult } from "./result.js";

/** How slowly a sampler mixes on a model, from the transition matrix of the code that is simulated. */
export function mixing<State>(model: Model<State>, options: MixingOptions = {}): MixingResult {
  const analysis = new Analysis(model, options);
  if (options.measure === undefined) analysis.takeWithinReach();
  else analysis.takeAll();
  requireSomeFigure([analysis]);
  return analysis.result;
}
