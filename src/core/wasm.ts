const PAGE_BYTES = 65536;
const ALIGNMENT = 16;

const compiled = new Map<string, WebAssembly.Module>();

/** One instance of an embedded kernel, with a bump allocator over its memory. */
export class WasmKernel<Exports> {
  readonly exports: Exports;
  private readonly memory: WebAssembly.Memory;
  private nextFree: number;

  constructor(wasmBase64: string) {
    let module = compiled.get(wasmBase64);
    if (!module) {
      module = new WebAssembly.Module(Uint8Array.from(atob(wasmBase64), (byte) => byte.charCodeAt(0)));
      compiled.set(wasmBase64, module);
    }
    const { exports } = new WebAssembly.Instance(module);
    this.exports = exports as Exports;
    this.memory = exports.memory as WebAssembly.Memory;
    this.nextFree = Math.max(this.memory.buffer.byteLength, ALIGNMENT);
  }

  /** Views of this buffer go stale at the next `allocate`. */
  get buffer(): ArrayBuffer {
    return this.memory.buffer;
  }

  /** Reserves zeroed bytes and returns their address. */
  allocate(bytes: number): number {
    const address = this.nextFree;
    this.nextFree += Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
    const missing = this.nextFree - this.memory.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_BYTES));
    return address;
  }
}
