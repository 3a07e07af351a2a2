import type { Model, Recipe } from "../core/model.js";
import { buildModel } from "../models/registry.js";
import { type PortableTarget, withFunctionsCompiled } from "../targets/portable.js";

/** Builds any recipe: one of our models, or a user's target. */
export async function rebuildModel(recipe: Recipe): Promise<Model> {
  if (recipe.kind === "file") return (await import("./load-target.js")).loadTarget(recipe.path as string);
  if (recipe.kind !== "portable") return buildModel(recipe);
  const { targetFrom } = await import("../targets/target.js");
  return targetFrom(withFunctionsCompiled(recipe as Recipe & PortableTarget), "the target");
}
