export { analyseMatrix, type MatrixOptions } from "./matrix/analyse.js";
export type { MatrixInput } from "./matrix/input.js";
export type { Hitting, MatrixAnalysis, MatrixClass } from "./matrix/result.js";
