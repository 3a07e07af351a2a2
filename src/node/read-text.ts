import { readFileSync } from "node:fs";
import { InputError } from "../core/input-error.js";

/** It throws at other encodings, in which two different labels could come out alike. */
export function utf8Decoder(): TextDecoder {
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
}

export function readingFault(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return code === "ERR_ENCODING_INVALID_ENCODED_DATA"
    ? "it is not UTF-8 text; save it as that"
    : message.split(",")[0];
}

export function readText(path: string): string {
  try {
    return utf8Decoder().decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`cannot read ${path} (${readingFault(error)})`);
  }
}
