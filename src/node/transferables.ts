/** Smaller buffers are copied faster than they are handed over. */
const LEAST_BYTES = 4096;

/** The large buffers within plain data, which can pass to another thread without a copy. */
export function transferables(data: unknown, found: Set<ArrayBuffer> = new Set()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(data)) {
    if (data.byteLength >= LEAST_BYTES) found.add(data.buffer as ArrayBuffer);
  } else if (typeof data === "object" && data !== null) {
    for (const value of Object.values(data)) transferables(value, found);
  }
  return found;
}
