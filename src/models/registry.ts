import type { Model, Recipe } from "../core/model.js";
import { requireChoice } from "../core/validate.js";

/** A builder checks its own parameters, so it may be handed anything. */
type Builder = (parameters: never) => Model | Promise<Model>;

// Loaded on demand, so that a page or a command pays only for the model that it uses.
const BUILDERS: Record<string, () => Promise<Builder>> = {
  potts: async () => (await import("./potts.js")).potts,
};

export const MODEL_KINDS: readonly string[] = Object.keys(BUILDERS);

export async function buildModel({ kind, ...parameters }: Recipe): Promise<Model> {
  const build = await BUILDERS[requireChoice("model", kind, MODEL_KINDS)]();
  return build(parameters as never);
}
