import { InputError } from "./input-error.js";

const PAGE_BYTES = 65536;
const MOST_BYTES = 2 ** 32 - PAGE_BYTES;
export const VECTOR_BYTES = 16;

const compiled = new Map<string, WebAssembly.Module>();

/** One instance of an embedded kernel, with a bump allocator over its memory. */
export class WasmKernel<Exports> {
  readonly exports: Exports;
  private readonly memory: WebAssembly.Memory;
  private nextFree: number;

  /** `imports` holds the functions that each source file declares, under the name of that file. */
  constructor(wasmBase64: string, imports?: WebAssembly.Imports) {
    let module = compiled.get(wasmBase64);
    if (!module) {
      module = new WebAssembly.Module(Uint8Array.from(atob(wasmBase64), (byte) => byte.charCodeAt(0)));
      compiled.set(wasmBase64, module);
    }
    const { exports } = new WebAssembly.Instance(module, imports);
    this.exports = exports as Exports;
    this.memory = exports.memory as WebAssembly.Memory;
    this.nextFree = Math.max(this.memory.buffer.byteLength, VECTOR_BYTES);
  }

  /** Views of this buffer go stale at the next `allocate`. */
  get buffer(): ArrayBuffer {
    return this.memory.buffer;
  }

  /** Reserves zeroed bytes and returns their address. */
  allocate(bytes: number): number {
    const address = this.nextFree;
    this.nextFree += Math.ceil(bytes / VECTOR_BYTES) * VECTOR_BYTES;
    if (this.nextFree > MOST_BYTES)
      throw new InputError("the model and its replicas pass a kernel's limit of 4 GB");
    const missing = this.nextFree - this.memory.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_BYTES));
    return address;
  }

  /** Copies an array to newly reserved bytes, and returns their address. */
  store({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.allocate(byteLength);
    new Uint8Array(this.buffer, address).set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }
}
