export type { Status, Verdict } from "./verdict.js";
