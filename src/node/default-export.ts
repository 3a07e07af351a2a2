import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../core/input-error.js";

/** What a user's `.ts`, `.js` or `.mjs` file exports by default. `kind` says what the file is meant to hold. */
export async function defaultExport(file: string, kind: string): Promise<unknown> {
  if (!existsSync(file)) throw new InputError(`cannot find the ${kind} file ${file}`);
  const { createJiti } = await import("jiti");
  // With interopDefault, every call would pass through a proxy.
  const jiti = createJiti(import.meta.url, { interopDefault: false, fsCache: false, moduleCache: false });
  let exported: { default?: unknown };
  try {
    exported = await jiti.import(resolve(file));
  } catch (error) {
    throw new InputError(`cannot load ${file}: ${String(error).replace(/\s*\n\s*/g, " ")}`, { cause: error });
  }
  if (exported.default === undefined) throw new InputError(`${file} has no default export`);
  return exported.default;
}
