import type { Model, Sampler, SamplerDefinition } from "../../index.js";
import { samplerNamed } from "../../samplers/registry.js";

/**
 * A sampler whose first chains can be looked at between slices. Streamed configurations would show nothing of tuning
 * and warm-up, and copying one for each sweep costs more than the sweep.
 */
export function inView<State>(
  name: string,
  chains: number,
): { sampler: SamplerDefinition; states(): State[] } {
  const definition = samplerNamed(name);
  const lookUps: (() => unknown)[] = [];
  const create = <Own>(model: Model<Own>, beta: number, options: Record<string, unknown>): Sampler<Own> => {
    const sampler = definition.create(model, beta, options);
    const start = sampler.start.bind(sampler);
    sampler.start = (states, random) => {
      const batch = start(states, random);
      // Probes of the other phases start after the measured chains.
      if (lookUps.length < chains)
        lookUps.push(...states.map((_, chain) => () => sampler.current(batch, chain)));
      return batch;
    };
    return sampler;
  };
  return { sampler: { ...definition, create }, states: () => lookUps.map((lookUp) => lookUp() as State) };
}
