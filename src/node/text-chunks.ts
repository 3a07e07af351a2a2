import { closeSync, openSync, readSync } from "node:fs";
import { InputError } from "../core/input-error.js";
import { readingFault, utf8Decoder } from "./read-text.js";

const CHUNK_BYTES = 1 << 16;

/** A UTF-8 file's text, a piece at a time. */
export function* textChunks(path: string): Generator<string> {
  const bytes = Buffer.alloc(CHUNK_BYTES);
  const decoder = utf8Decoder();
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    for (let size = readSync(file, bytes); size > 0; size = readSync(file, bytes)) {
      yield decoder.decode(bytes.subarray(0, size), { stream: true });
    }
    yield decoder.decode();
  } catch (error) {
    throw new InputError(`cannot read it (${readingFault(error)})`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
