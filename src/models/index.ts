export { type Graph, type GraphOptions, readGraph } from "../formats/graph.js";
export { type Qubo, readQubo } from "../formats/qubo.js";
export { type IsingOptions, ising } from "./ising.js";
export { type MaxcutOptions, maxcut } from "./maxcut.js";
export { type PottsOptions, potts } from "./potts.js";
export { type QuboOptions, type QuboProblem, qubo } from "./qubo.js";
export type { GeometryOptions } from "./spins/geometry.js";
export type { GraphInput } from "./spins/graph-input.js";
