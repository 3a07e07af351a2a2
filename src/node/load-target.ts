import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../core/input-error.js";
import type { Model } from "../core/model.js";
import type { SiteModelDefinition } from "../models/sites/definition.js";
import { siteModel } from "../models/sites/model.js";
import { targetFrom } from "../targets/target.js";

/** The target or site model that a `.ts`, `.js` or `.mjs` file exports by default. Worker threads load the file for themselves. */
export async function loadTarget(file: string | URL): Promise<Model> {
  const path = file instanceof URL ? fileURLToPath(file) : resolve(file);
  if (!existsSync(path)) throw new InputError(`cannot find the target file ${file}`);
  const { createJiti } = await import("jiti");
  let exported: { default?: unknown };
  try {
    // With interopDefault, every call would pass through a proxy.
    exported = await createJiti(import.meta.url, {
      interopDefault: false,
      fsCache: false,
      moduleCache: false,
    }).import(path);
  } catch (error) {
    throw new InputError(`cannot load ${file}: ${String(error).replace(/\s*\n\s*/g, " ")}`, { cause: error });
  }
  if (exported.default === undefined) throw new InputError(`${file} has no default export`);
  const recipe = { kind: "file", path };
  const definition = exported.default as SiteModelDefinition;
  if (definition?.sites === undefined) return targetFrom(definition, basename(path), recipe);
  return siteModel({ description: basename(path), ...definition, recipe });
}
