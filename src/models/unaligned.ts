// Numbers among the bytes of a state. One in a pool need not be aligned, and a DataView for each would be slow.

const DOUBLE = new Float64Array(1);
const DOUBLE_WORDS = new Int32Array(DOUBLE.buffer);

export function readWord(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}

export function writeWord(bytes: Uint8Array, at: number, word: number): void {
  bytes[at] = word;
  bytes[at + 1] = word >> 8;
  bytes[at + 2] = word >> 16;
  bytes[at + 3] = word >> 24;
}

export function readDouble(bytes: Uint8Array, at: number): number {
  DOUBLE_WORDS[0] = readWord(bytes, at);
  DOUBLE_WORDS[1] = readWord(bytes, at + 4);
  return DOUBLE[0];
}

export function writeDouble(bytes: Uint8Array, at: number, value: number): void {
  DOUBLE[0] = value;
  writeWord(bytes, at, DOUBLE_WORDS[0]);
  writeWord(bytes, at + 4, DOUBLE_WORDS[1]);
}
