import type { SamplerDefinition } from "../core/sampler.js";
import { requireChoice } from "../core/validate.js";
import { direct } from "./direct.js";
import { ebbersLowe } from "./ebbers-lowe/index.js";
import { glauber, metropolis } from "./local.js";
import { multicanonical } from "./multicanonical/index.js";

export const SAMPLERS: readonly SamplerDefinition[] = [
  metropolis,
  glauber,
  ebbersLowe,
  multicanonical,
  direct,
];

export const SAMPLER_NAMES: readonly string[] = SAMPLERS.map(({ name }) => name);

export function samplerNamed(name: unknown): SamplerDefinition {
  return SAMPLERS[SAMPLER_NAMES.indexOf(requireChoice("sampler", name, SAMPLER_NAMES))];
}
