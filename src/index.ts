export { InputError } from "./core/input-error.js";
export * from "./exact/index.js";
export * from "./stats/index.js";
