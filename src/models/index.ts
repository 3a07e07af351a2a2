export { type PottsOptions, potts } from "./potts.js";
