export type { Chance, Step } from "./core/chance.js";
export { InputError } from "./core/input-error.js";
export type { Model, SiteMove } from "./core/model.js";
export type { Random } from "./core/random.js";
export type { Recorder, Sampler, SamplerDefinition, Tuner } from "./core/sampler.js";
export { type Walkers, walkersFor } from "./core/walkers.js";
export { Boltzmann, type Weight } from "./core/weight.js";
export { type ExactOptions, type ExactReport, type ExactResult, exact } from "./exact/exact.js";
export * from "./exact/index.js";
export { type PhasesOptions, type PhasesResult, phases } from "./exact/phases.js";
export * from "./models/index.js";
export { mixingReport } from "./report/mixing/by-size.js";
export { type CompareOptions, type CompareResult, compare } from "./run/compare.js";
export type { DrawBlock } from "./run/draw-block.js";
export { type Draw, draws } from "./run/draws.js";
export type { Progress, SampleOptions } from "./run/options.js";
export type { SampleResult } from "./run/result.js";
export { sample } from "./run/sample.js";
export { TargetError } from "./run/target-error.js";
export type { Estimate } from "./stats/estimate.js";
export * from "./stats/index.js";
export type {
  ContinuousDefinition,
  DiscreteDefinition,
  Prior,
  PriorLaw,
  TargetRandom,
} from "./targets/definition.js";
export { target } from "./targets/target.js";
