import type { SamplerDefinition } from "../core/sampler.js";
import { requireChoice } from "../core/validate.js";
import { direct } from "./direct.js";
import { ebbersLowe } from "./ebbers-lowe/index.js";
import { fittedMixture } from "./fitted/index.js";
import { glauber, metropolis, swendsenWang, wolff } from "./local.js";
import { withTargets } from "./local-on-targets.js";
import { multicanonical } from "./multicanonical/index.js";
import { equiEnergy } from "./tempering/equi-energy.js";
import { equiEnergySwap, parallelTempering } from "./tempering/parallel.js";
import { simulatedTempering } from "./tempering/simulated.js";
import { umbrella } from "./umbrella/index.js";
import { wangLandau } from "./wang-landau/index.js";

export const SAMPLERS: readonly SamplerDefinition[] = [
  withTargets(metropolis),
  withTargets(glauber),
  ebbersLowe,
  equiEnergy,
  equiEnergySwap,
  parallelTempering,
  simulatedTempering,
  multicanonical,
  wangLandau,
  umbrella,
  swendsenWang,
  wolff,
  fittedMixture,
  direct,
];

export const SAMPLER_NAMES: readonly string[] = SAMPLERS.map(({ name }) => name);

export function samplerNamed(name: unknown): SamplerDefinition {
  return SAMPLERS[SAMPLER_NAMES.indexOf(requireChoice("sampler", name, SAMPLER_NAMES))];
}
