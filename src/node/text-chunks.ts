import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { InputError } from "../core/input-error.js";

const CHUNK_BYTES = 1 << 16;

/** A UTF-8 file's text, a piece at a time. */
export function* textChunks(path: string): Generator<string> {
  const bytes = Buffer.alloc(CHUNK_BYTES);
  const decoder = new StringDecoder();
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    for (let size = readSync(file, bytes); size > 0; size = readSync(file, bytes)) {
      yield decoder.write(bytes.subarray(0, size));
    }
    yield decoder.end();
  } catch (error) {
    throw new InputError(`cannot read it (${(error as Error).message.split(",")[0]})`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
