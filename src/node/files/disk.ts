import { closeSync, fsyncSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { InputError } from "../../core/input-error.js";

/** Ends the name of a file that is not yet whole. */
export const PARTIAL = ".partial";

/** A system error, such as a full disk, as one line. Other errors pass unchanged. */
export function explained(error: unknown, attempt: string): unknown {
  const { syscall, message } = error as NodeJS.ErrnoException;
  return syscall ? new InputError(`cannot ${attempt} (${message.split(",")[0]})`, { cause: error }) : error;
}

export function onDisk<Result>(attempt: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw explained(error, attempt);
  }
}

export function withFile<Result>(
  path: string,
  flags: "r" | "w" | "a",
  use: (file: number) => Result,
): Result {
  return onDisk(`${flags === "r" ? "read" : "write"} ${path}`, () => {
    const file = openSync(path, flags);
    try {
      return use(file);
    } finally {
      closeSync(file);
    }
  });
}

/** Fills `bytes` from a position in a file. False if the file ends first. */
export function readFully(file: number, bytes: Uint8Array, position: number): boolean {
  for (let done = 0, size = 0; done < bytes.length; done += size) {
    size = readSync(file, bytes, done, bytes.length - done, position + done);
    if (size === 0) return false;
  }
  return true;
}

/**
 * Replaces a file so that, whenever the process or the machine dies, it is either the old one or the new one.
 * `beforeReplacing` runs once the new one is safely on disk.
 */
export function writeWhole(
  path: string,
  pieces: Iterable<string | Uint8Array>,
  beforeReplacing?: () => void,
): void {
  const partial = path + PARTIAL;
  onDisk(`write ${path}`, () => {
    const file = openSync(partial, "w");
    try {
      for (const piece of pieces) writeFileSync(file, piece);
      fsyncSync(file);
    } catch (error) {
      rmSync(partial);
      throw error;
    } finally {
      closeSync(file);
    }
    beforeReplacing?.();
    renameSync(partial, path);
  });
}
