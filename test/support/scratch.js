import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Gives paths in a folder that is removed after the test file. With a text, the file is written too. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "equienergy-test-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, text) => {
    if (text !== undefined) writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
}

/** The contents of a folder's files, to show that a refusal changed nothing. */
export function contentsOf(folder) {
  return readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]);
}
