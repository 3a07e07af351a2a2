import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { InputError } from "../../core/input-error.js";
import { onDisk } from "./disk.js";

const LOCAL_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]*)["']/g;
const IMPLIED_ENDINGS = ["", ".ts", ".js", ".mjs", ".json", "/index.ts", "/index.js"];

/** A file on which a result depends. */
export interface Input {
  path: string;
  /** As seen from the folder, so that the two can move together. */
  relativePath: string;
  sha256: string;
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

function hashOf(path: string): string {
  return sha256(onDisk(`read ${path}`, () => readFileSync(path)));
}

export function describeInput(path: string, folder: string): Input {
  return { path: resolve(path), relativePath: relative(folder, path), sha256: hashOf(path) };
}

/** A target's file, then those that it imports by a relative path, directly or not. */
export function withLocalImports(entry: string): string[] {
  const found = new Set([resolve(entry)]);
  for (const file of found) {
    const text = onDisk(`read ${file}`, () => readFileSync(file, "utf8"));
    for (const [, specifier] of text.matchAll(LOCAL_IMPORT)) {
      const stem = resolve(dirname(file), specifier);
      const candidates = [...IMPLIED_ENDINGS.map((ending) => stem + ending), stem.replace(/js$/, "ts")];
      const imported = candidates.find((path) => existsSync(path) && statSync(path).isFile());
      if (imported) found.add(imported);
    }
  }
  return [...found];
}

/** Where an input is now, or undefined if it is gone. Refuses one that has changed. */
export function locateInput(input: Input, folder: string): string | undefined {
  const path = [resolve(folder, input.relativePath), input.path].find(existsSync);
  if (path === undefined || hashOf(path) === input.sha256) return path;
  throw new InputError(`${path} has changed since ${folder} was begun; restore it, or start anew`);
}
