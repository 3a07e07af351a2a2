import "./node-platform.js";

export * from "../index.js";
export { loadTarget } from "./load-target.js";
