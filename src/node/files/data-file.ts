import { createHash } from "node:crypto";
import { fstatSync } from "node:fs";
import { InputError } from "../../core/input-error.js";
import { fromTable, type ObjectTable, toTable } from "../../formats/object-table.js";
import { readFully, withFile } from "./disk.js";

/** The last digit is the version of the encoding. */
const SIGNATURE = "EQDATA01";
const LEAD_BYTES = SIGNATURE.length + 4;
const DIGEST_BYTES = 32;
/** Node reads, writes and hashes at most 2 GB at once. */
const PIECE_BYTES = 2 ** 26;
const ZEROS = Buffer.alloc(2048);

interface Header extends ObjectTable {
  /** Trailing zeros are not stored: traces and archives start out mostly empty. */
  buffers: [bytes: number, stored: number][];
}

export class DamagedFile extends InputError {}

function lengthWithoutZeros(buffer: ArrayBuffer): number {
  let length = buffer.byteLength;
  while (
    length >= ZEROS.length &&
    ZEROS.equals(new Uint8Array(buffer, length - ZEROS.length, ZEROS.length))
  ) {
    length -= ZEROS.length;
  }
  return length;
}

function* piecesOf(buffer: ArrayBuffer, length: number): Generator<Uint8Array> {
  for (let start = 0; start < length; start += PIECE_BYTES) {
    yield new Uint8Array(buffer, start, Math.min(PIECE_BYTES, length - start));
  }
}

/** The bytes of a file that holds plain data exactly. docs/runs.md describes the encoding. */
export function* encodeData(data: unknown): Generator<Uint8Array> {
  const { table, buffers } = toTable(data);
  const header: Header = {
    ...table,
    buffers: buffers.map((buffer) => [buffer.byteLength, lengthWithoutZeros(buffer)]),
  };
  const text = Buffer.from(JSON.stringify(header));
  const lead = Buffer.alloc(LEAD_BYTES, SIGNATURE);
  lead.writeUInt32LE(text.length, SIGNATURE.length);
  const contents = buffers.flatMap((buffer, index) => [...piecesOf(buffer, header.buffers[index][1])]);
  const hash = createHash("sha256");
  for (const piece of [lead, text, ...contents]) {
    hash.update(piece);
    yield piece;
  }
  yield hash.digest();
}

export function readData(path: string): unknown {
  const damaged = new DamagedFile(`${path} is cut short or damaged`);
  return withFile(path, "r", (file) => {
    const hash = createHash("sha256");
    let position = 0;
    function next<Bytes extends Uint8Array>(bytes: Bytes): Bytes {
      if (!readFully(file, bytes, position)) throw damaged;
      position += bytes.length;
      hash.update(bytes);
      return bytes;
    }

    const lead = next(Buffer.alloc(LEAD_BYTES));
    const textBytes = lead.readUInt32LE(SIGNATURE.length);
    if (!lead.toString("latin1").startsWith(SIGNATURE) || textBytes > fstatSync(file).size) throw damaged;
    try {
      const header: Header = JSON.parse(next(Buffer.alloc(textBytes)).toString());
      const buffers = header.buffers.map(([bytes, stored]) => {
        const buffer = new ArrayBuffer(bytes);
        for (const piece of piecesOf(buffer, stored)) next(piece);
        return buffer;
      });
      if (
        !hash
          .copy()
          .digest()
          .equals(next(Buffer.alloc(DIGEST_BYTES)))
      )
        throw damaged;
      return fromTable(header, buffers);
    } catch (error) {
      // The header is used before the digest can vouch for it.
      throw [SyntaxError, TypeError, RangeError].some((kind) => error instanceof kind) ? damaged : error;
    }
  });
}
