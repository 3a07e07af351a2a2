export { type DiagnoseOptions, type Diagnosis, diagnose, type NamedDraws } from "./diagnose.js";
export { essBulk, essMean, essTail, mcseMean } from "./ess.js";
export { type MbarEstimate, type MbarResult, mbar, type Reweighted } from "./mbar.js";
export type { MbarInput } from "./mbar-input.js";
export { rankRhat } from "./rhat.js";
export type { VariableSummary } from "./summary.js";
export type { Status, Verdict } from "./verdict.js";
