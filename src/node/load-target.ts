import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Model } from "../core/model.js";
import type { SiteModelDefinition } from "../models/sites/definition.js";
import { siteModel } from "../models/sites/model.js";
import { targetFrom } from "../targets/target.js";
import { defaultExport } from "./default-export.js";

/** The target or site model that a file exports by default. Worker threads load the file for themselves. */
export async function loadTarget(file: string | URL): Promise<Model> {
  const named = file instanceof URL ? fileURLToPath(file) : file;
  const definition = (await defaultExport(named, "target")) as SiteModelDefinition | null;
  const recipe = { kind: "file", path: resolve(named) };
  if (definition?.sites === undefined) return targetFrom(definition, basename(named), recipe);
  return siteModel({ description: basename(named), ...definition, recipe });
}
