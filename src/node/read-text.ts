import { readFileSync } from "node:fs";
import { InputError } from "../core/input-error.js";

export function readText(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    throw new InputError(`cannot read ${path} (${(error as Error).message.split(",")[0]})`);
  }
}
