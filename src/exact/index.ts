export { analyseMatrix, type MatrixOptions } from "./matrix/analyse.js";
export { analyseChain, type ChainDefinition, type ChainOptions } from "./matrix/analyse-chain.js";
export type { MatrixInput } from "./matrix/input.js";
export type { Hitting, MatrixAnalysis, MatrixClass } from "./matrix/result.js";
export {
  type MixingBySampler,
  type MixingBySamplerOptions,
  type MixingBySize,
  mixingBySampler,
  mixingBySize,
} from "./mixing/by-size.js";
export type { Decay } from "./mixing/decay.js";
export { mixing } from "./mixing/mixing.js";
export type { MeasureName, MixingOptions } from "./mixing/options.js";
export type { MixingResult } from "./mixing/result.js";
export type { TheoremOptions } from "./theorem/setting.js";
export { type TheoremResult, theorem, theoremPage } from "./theorem/theorem.js";
